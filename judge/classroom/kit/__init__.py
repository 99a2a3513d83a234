"""What students get to check their work with before the deadline."""
