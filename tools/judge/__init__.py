"""Judges a Terraform migrator against real Terraform releases."""
