"""Chooses, from the build alone, what a program written for another compiler needs."""
