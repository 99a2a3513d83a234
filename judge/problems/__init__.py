"""One loader for each source of problems."""
