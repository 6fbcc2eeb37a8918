"""Builds what a release offers, and tries it."""
