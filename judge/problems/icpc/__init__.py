"""ICPC and Kattis packages."""
