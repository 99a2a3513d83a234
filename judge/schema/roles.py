"""Moved."""

from judge.schema.sampling.roles import roles_in as roles_in
