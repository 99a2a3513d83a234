"""A schema that is data: its formulas, and reading by it, editing it, and putting it in words or Python."""
