"""Measures judge against its peers and its targets. Run `python -m benchmarks --help`."""
