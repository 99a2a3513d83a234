"""Moved."""

from judge.schema.sampling.generator import CaseRequest as CaseRequest
from judge.schema.sampling.generator import Generator as Generator
from judge.schema.sampling.generator import Outline as Outline

Wish = CaseRequest
