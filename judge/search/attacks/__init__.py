"""Inputs that are known to defeat common methods. Each module is one `ATTACK`."""
