"""Turns case sets into test files and their answers."""
