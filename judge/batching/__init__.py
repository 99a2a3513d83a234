"""Grades a whole class or contest from one folder or download."""
