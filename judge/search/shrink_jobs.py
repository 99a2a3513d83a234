"""The steps of shrinking, each of which one worker takes by itself."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from judge.core.errors import InvalidInputError, ProblemError
from judge.core.schema import Framing
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import ProblemModule, load_schema
from judge.schema.reader import Case, Read, Reader
from judge.schema.sampling.roles import roles_in
from judge.schema.shrinking.passes import Pass, leap, run_pass
from judge.schema.shrinking.reduction import Cases, Reduction
from judge.schema.shrinking.smaller_inputs import smaller_inputs
from judge.search.corpus import Miss
from judge.search.shrink_oracle import OutOfTimeError, ShrinkOracle, ShrinkTarget

_MOST_FRESH, _MOST_FRESH_SHARING_RUNS = 400, 1000


class ShrinkState(NamedTuple):
    target: ShrinkTarget
    text: str
    """The smallest failing input so far."""
    cut_off: float | None
    seconds: float
    suspects: Sequence[int] = ()


class ShrinkStep(NamedTuple):
    smaller: str | None
    runs: int
    unanswered: int
    is_out_of_time: bool
    is_shorter: bool = False
    lone_case: int | None = None
    """The case, from 1, that is all that is left of several."""


class SmallerInputs(NamedTuple):
    """Smaller inputs to try."""

    texts: Sequence[str] = ()
    is_every_shorter: bool = False
    """Whether they are all the valid inputs with fewer values."""
    is_shortest: bool = False
    """Whether there are none with fewer values."""


def pass_job(runner: Runner, state: ShrinkState, which: Pass) -> ShrinkStep:
    return _step(runner, state, lambda reduction: run_pass(reduction, which))


def leap_job(runner: Runner, state: ShrinkState, seed: int) -> ShrinkStep:
    return _step(runner, state, lambda reduction: leap(reduction, seed))


def try_job(runner: Runner, state: ShrinkState, texts: Sequence[str], each_alone: bool) -> ShrinkStep:
    """Only a run of its own proves that an input passes."""

    def attempt(reduction: Reduction) -> None:
        reduction.oracle.shares_runs &= not each_alone
        reduction.attempt(_parsed(text, reduction.syntax) for text in texts)

    return _step(runner, state, attempt)


def smaller_inputs_job(runner: Runner, state: ShrinkState) -> SmallerInputs:
    module, layout = load_schema(state.target.plan.rules.schema), state.target.plan.rules.schema.framing
    assert module
    failure, syntax = tuple(module.split(state.text, layout)), module.syntax(layout)
    # Only inputs of one case can share a run.
    most = _MOST_FRESH_SHARING_RUNS if state.target.shares_runs and len(failure) == 1 else _MOST_FRESH
    try:
        with module.generating() as generator:
            roles = roles_in(failure[0], syntax.read) | dict(generator.structure.roles)
            found = smaller_inputs(
                syntax, roles, lambda rng, wish: tuple(generator.file(layout, rng, wish)), failure, most
            )
    except ProblemError:  # Nothing can be made from this `read`; the result then claims no such search.
        return SmallerInputs()
    texts = [framing.join(cases, layout) for cases in found.inputs]
    return SmallerInputs(texts, is_every_shorter=found.is_every_shorter, is_shortest=found.is_shortest)


def confirm_job(runner: Runner, state: ShrinkState) -> Miss | None:
    return ShrinkOracle(runner, state.target, None, state.seconds).confirm(state.text)


def _step(runner: Runner, state: ShrinkState, act: Callable[[Reduction], None]) -> ShrinkStep:
    module = load_schema(state.target.plan.rules.schema)
    oracle = ShrinkOracle(runner, state.target, state.cut_off, state.seconds)
    if module:
        cases = module.split(state.text, oracle.framing)
        _, read, preamble = module.syntax(oracle.framing)
        syntax = framing.Syntax(
            oracle.framing,
            _guarded(module, read, state.text),
            preamble and _guarded(module, preamble, state.text),
        )
        suspects = [index for index in state.suspects if index < len(cases)]
        reduction = Reduction(cases, syntax, oracle, suspects, lambda case: _own_reductions(module, case))
    else:
        cases = [Case(state.text)]
        reduction = Reduction(cases, framing.Syntax(Framing(), lambda reader: None), oracle)
    start, is_out_of_time = reduction.order, False
    try:
        act(reduction)
    except OutOfTimeError:
        is_out_of_time = True
    left = reduction.current
    smaller = None if reduction.order == start else framing.join(left, oracle.framing)
    lone = next(
        (n for n, case in enumerate(cases, 1) if case is left[0] and len(left) == 1 < len(cases)), None
    )
    return ShrinkStep(
        smaller,
        oracle.runs,
        oracle.unanswered,
        is_out_of_time,
        is_shorter=reduction.order[:2] < start[:2],
        lone_case=lone,
    )


def _parsed(text: str, syntax: framing.Syntax) -> Cases | None:
    try:
        return tuple(framing.split(text, *syntax))
    except InvalidInputError:  # Its values are valid, but their text reads otherwise, as an empty word's may.
        return None


def _guarded(module: ProblemModule, read: Read, text: str) -> Read:
    """`read` may loop for ever on edited values."""
    seconds = 0.5 if len(text) < 2000 else None

    def guarded_read(reader: Reader) -> Any:
        with module.guard("`read`", seconds):
            return read(reader)

    return guarded_read


def _own_reductions(module: ProblemModule, case: Case) -> Iterator[Case]:
    hook, read = module.function("shrink"), module.function("read")
    if hook and read:
        with module.guard("`shrink`"):
            texts = list(islice(hook(case.value), 2000))
        for text in texts:
            with contextlib.suppress(InvalidInputError, ProblemError):  # A reduction need not be valid.
                yield framing.parse_case(text, _guarded(module, read, text), case.preamble)
