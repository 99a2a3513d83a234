"""Whose files are whose, in what a course system gives a teacher."""
