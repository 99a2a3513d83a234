"""Moved."""

from judge.schema.reading.record import element_count as element_count
