"""Finds the tests to add: the fewest that expose the wrong programs which pass."""
