"""Mutants of a right solution, for `audit` and `strengthen`."""
