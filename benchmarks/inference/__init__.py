"""Measures inference on a folder of problem packages."""
