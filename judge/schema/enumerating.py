"""Moved."""

from judge.schema.sampling.enumerating import Enumeration as Enumeration
