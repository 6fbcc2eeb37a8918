"""A stand-in for Azure and Google Cloud that stores what a provider writes, and reads it back."""
