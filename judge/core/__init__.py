"""The types that everything passes through, and the plumbing: errors, text, files and the cache."""
