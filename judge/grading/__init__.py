"""Runs candidates on tests, and turns the facts into verdicts and scores."""
