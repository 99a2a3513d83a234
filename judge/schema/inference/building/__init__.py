"""Builds the parts of a schema from a layout and the rules that are assumed of it."""
