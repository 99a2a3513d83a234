"""Moved."""

from judge.schema.reading.stated_framing import stated_framing as stated_framing
