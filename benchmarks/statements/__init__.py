"""Measures what is read from statements."""
