"""Learns a problem's format from its inputs. docs/inference.md has the method."""
