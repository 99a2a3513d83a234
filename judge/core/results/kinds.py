"""The kinds of result. A saved result is loaded by its kind."""

from enum import StrEnum


class ResultKind(StrEnum):
    GRADE = "grade"
    BATCH = "batch"
    DRY_RUN = "dry-run"
    PORTS = "ports"
    DEMO = "demo"
    STRESS = "stress"
    AUDIT = "audit"
    STRENGTHEN = "strengthen"
    SIMILAR = "similar"
    ASSIGNMENT = "assignment"
    INFER = "infer"
    RUN = "run"
