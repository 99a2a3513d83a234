"""Slow inputs: patterns that can be made at any size, and how a program's cost grows with them."""
