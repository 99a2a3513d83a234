"""Inputs beyond what the samples show, one named step at a time. A failure on one is only a question."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.core.input import Basis, Input
from judge.core.schema import Schema
from judge.sandbox.runner import Runner
from judge.schema.parts.beyond import steps_beyond, steps_needed, with_steps
from judge.search.corpus import Miss
from judge.search.plan import Plan
from judge.search.schedule import SizeStep
from judge.search.sources.base import InputRequest, InputSource
from judge.search.sources.from_schema import SchemaInputs

_SIZES = (4, 30, 2, 8, 300, None)
_FIRST_INPUTS = 48


@dataclass(frozen=True)
class BeyondInputs(InputSource):
    """It takes each step alone and then all together, first at one size and then at the next."""

    steps: tuple[str, ...]
    constants: tuple[int, ...]
    has_sizes = False
    share, opens_at = 2.0, 12

    @property
    def least_rounds(self) -> int:  # type: ignore[override]
        return 2 * (len(self.steps) + 1)

    def most_cases(self, request: InputRequest) -> int:
        return SchemaInputs(None).most_cases(request)

    def patience(self, step: SizeStep) -> float:
        return 1.0

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        lap, turn = divmod(request.number, len(self.steps) + 1)
        schema = with_steps(request.rules.schema, self.steps[turn : turn + 1] or self.steps)
        step = request.step._replace(wanted=replace(request.step.wanted, size=_SIZES[lap % len(_SIZES)]))
        if lap < 2:  # Every step is to have its turn soon.
            step = step._replace(inputs=min(step.inputs, _FIRST_INPUTS))
        wider = request._replace(rules=replace(request.rules, schema=schema), step=step)
        return SchemaInputs(None, self.constants).inputs(runner, wider)


def beyond_sources(schema: Schema, constants: tuple[int, ...]) -> list[InputSource]:
    steps = tuple(each.step for each in steps_beyond(schema)) if schema.is_inferred else ()
    return [BeyondInputs(steps, constants)] if steps else []


def placed_job(runner: Runner, plan: Plan, miss: Miss) -> tuple[Plan, Miss] | None:
    """The plan with just the steps that the input needs, and the miss with its true basis.

    None if no steps allow it.
    """
    schema = plan.rules.schema
    steps = steps_needed(schema, miss.text)
    if steps is None:
        return None
    if steps:
        wider = replace(plan.rules, schema=with_steps(schema, steps))
        plan = replace(plan, rules=wider, step_beyond=" and ".join(steps))
    if miss.given.basis.is_guess:
        basis = Basis.BEYOND_SAMPLES if steps else schema.basis
        miss = miss._replace(given=replace(miss.given, basis=basis))
    return plan, miss
