"""Turns the text of a statement into sentences of words and terms."""
