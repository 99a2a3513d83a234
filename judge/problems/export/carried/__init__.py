"""The programs that an exported package carries."""
