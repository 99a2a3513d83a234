"""Functions as programs: a driver reads a call, one JSON value for each argument, and prints the result."""
