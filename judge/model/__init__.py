"""Frozen data types. They are plain data, so they travel to any worker."""
