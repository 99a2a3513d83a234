"""Reads a schema from a statement: its words, then the layout of the input, then bounds and rules."""
