"""Finds the lines of an input and their names: the statement proposes, and the samples choose."""
