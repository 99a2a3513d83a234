"""Looks for an input on which a candidate fails, shrinks it, and says what kind of failure it is."""
