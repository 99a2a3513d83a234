"""Compares an output with an answer, and finds the wrong cases. Memory does not grow with their length."""
