"""Statements as people have them: each kind of file becomes passages, and those become a `Statement`."""
