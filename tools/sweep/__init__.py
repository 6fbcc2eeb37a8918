"""Lists what changed in each argument between a provider's releases. See README.md."""
