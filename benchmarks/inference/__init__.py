"""Measures inference on a folder of problem packages. docs/inference.md has the figures."""
