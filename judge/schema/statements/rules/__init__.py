"""Finds the bounds and guarantees on the values of a layout, and builds the schema."""
