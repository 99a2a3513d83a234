"""Renders result values as text, HTML, JSON, CSV and JUnit. It runs nothing."""
