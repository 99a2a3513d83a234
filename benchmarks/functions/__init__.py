"""Measures the drivers and the search for functions."""
