"""Compares random 0.11 expressions with what later releases make of them after migration."""
