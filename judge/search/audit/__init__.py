"""Measures how good a problem's tests are."""
