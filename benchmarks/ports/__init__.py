"""Everyday differences between ports."""
