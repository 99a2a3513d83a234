"""Starts processes, confines and measures them. It returns facts, never verdicts."""
