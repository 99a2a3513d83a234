"""Finding and loading problems."""
