"""ICPC/Kattis problem packages: reading them unchanged, and writing them."""
