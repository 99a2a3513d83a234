"""A problem's input format: validating, splitting and writing cases."""
