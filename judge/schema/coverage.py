"""Moved."""

from judge.schema.reading.coverage import bounds_reached as bounds_reached
from judge.schema.reading.coverage import merge_reached as merge_reached
