"""Writes a layout and its rules as a Python file with a `read`."""
