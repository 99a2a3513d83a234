"""Keeps an input that the statement may forbid from accusing a program."""

from dataclasses import dataclass

from judge.core.input import Input
from judge.problems.validation import InputCheck
from judge.sandbox.runner import Runner
from judge.search.plan import Plan
from judge.search.witnesses import Jury


@dataclass(frozen=True)
class Gate:
    """The validators decide. Without any, the right solutions are witnesses to an inferred input."""

    plan: Plan
    thorough: bool = True

    @property
    def is_open(self) -> bool:
        return not self.plan.validators and not self.plan.rules.schema.is_inferred

    def __call__(self, runner: Runner, text: str) -> bool:
        return not self.objection(runner, text)

    def objection(self, runner: Runner, text: str) -> str:
        plan = self.plan
        if fault := InputCheck(runner, plan.validators).fault(Input(text.encode())):
            return fault
        if plan.vouches or not plan.rules.schema.is_inferred:
            return ""
        finding = _jury(runner, plan).examine(text, self.thorough)
        return "" if finding.usable else finding.reason


_sworn: list[tuple[Runner, Plan, Jury]] = []


def _jury(runner: Runner, plan: Plan) -> Jury:
    """Trying the witnesses on the known inputs takes many runs, so a worker keeps its last jury."""
    if not _sworn or _sworn[0][:2] != (runner, plan):
        jury = Jury(runner, plan.rules, plan.reference, plan.accepted)
        jury.calibrate(plan.known_inputs)
        _sworn[:] = [(runner, plan, jury)]
    return _sworn[0][2]


def objection_job(runner: Runner, gate: Gate, text: str) -> str:
    return gate.objection(runner, text)
