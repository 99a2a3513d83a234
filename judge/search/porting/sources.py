"""Inputs of one class: known inputs and random ones, with values of the class put into them."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from judge.core.errors import InvalidInputError, ProblemError
from judge.core.input import Basis, Input
from judge.core.program import Program
from judge.core.rng import Rng
from judge.core.schema import Schema
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import load_schema
from judge.schema.sampling.generator import CaseRequest
from judge.search.answers import Answers
from judge.search.plan import Plan
from judge.search.porting.input_classes import BY_NAME, EMPTY, TIES, InputClass
from judge.search.porting.leaves import Notation, input_of, is_leaf, leaves_of, nodes, tree_of, with_node
from judge.search.porting.opening import opened
from judge.search.schedule import SizeStep
from judge.search.sources.base import SECONDS_TO_MAKE, InputRequest, InputSource
from judge.search.sources.from_signature import CallInputs

PATIENCE = 0.5
_INPUTS, _TRIES, _MOST_TOO_SLOW = 12, 48, 2
_MOST_CHANGES, _LONG_LIST, _SMALL_SIZE = 150, 40, 4


@dataclass(frozen=True)
class ClassCalls(CallInputs):
    """Calls of a function whose arguments have one shape."""

    has_sizes = False

    def _shapes_of_round(self, number: int) -> list[str]:
        return list(self.shapes)


@dataclass(frozen=True)
class ClassInputs(InputSource):
    name: str
    notation: Notation
    known: tuple[Input, ...]
    narrow: Schema
    """The schema that ordinary inputs are made from. The request's says which inputs are legal."""
    plan: Plan
    """For asking the reference."""
    has_sizes = False

    def most_cases(self, request: InputRequest) -> int:
        return _INPUTS

    def patience(self, step: SizeStep) -> float:
        return PATIENCE

    def sifted(
        self, runner: Runner, request: InputRequest, reference: Program | None, programs: Sequence[Program]
    ) -> tuple[list[Input], int]:
        """Only those that the reference answers. A large number may well be the length of a loop."""
        inputs, answers, answered = (
            list(self.inputs(runner, request)),
            Answers(runner, self.plan, PATIENCE),
            [],
        )
        answers.expect(inputs)
        for given in inputs:
            answered += [] if answers.quick(given) is None else [given]
            if answers.seconds > _MOST_TOO_SLOW * PATIENCE and answers.faults:
                break
        return answered, 0

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        rng, wanted = Rng("class", self.name, request.seed, request.number), BY_NAME[self.name]
        made: dict[Input, None] = {}
        for number in range(_TRIES):
            if len(made) == _INPUTS or (number == _INPUTS and not made):
                break
            if (start := self._start(request, wanted, rng)) is None:
                continue
            given = self._changed(start, request.rules.schema, wanted, rng)
            if not _is_legal(given, request.rules.schema):
                continue
            if (
                wanted.shows_in(leaves_of(given, self.notation))
                if wanted.shows_in
                else given != self._respelt(start)
            ):
                made[
                    replace(
                        given, basis=Basis.BEYOND_SAMPLES if self.plan.basis.is_guess else self.plan.basis
                    )
                ] = None
        return iter(made)

    def _respelt(self, given: Input) -> Input:
        return input_of(tree_of(given, self.notation), self.notation, given)

    def _start(self, request: InputRequest, wanted: InputClass, rng: Rng) -> Input | None:
        """A known input or a random one, of the length that the class needs."""
        known = rng.choice(self.known) if self.known else None
        is_sized = wanted in (EMPTY, TIES)
        schema = opened(self.narrow, only_sizes=True) if is_sized else self.narrow
        module = load_schema(schema)
        if module is None or (known and wanted is not TIES and rng.chance(0.5)):
            return known
        size = {EMPTY: 0, TIES: _LONG_LIST if schema.framing.max_cases == 1 else _SMALL_SIZE}.get(
            wanted, _SMALL_SIZE
        )
        # What was taken for cases may be the rows of one list.
        cases = _LONG_LIST if wanted is TIES and schema.is_inferred else 1
        cases = min(cases, schema.framing.max_cases)
        with contextlib.suppress(ProblemError), module.sampling(SECONDS_TO_MAKE) as sampler:
            files = [sampler.file(schema.framing, rng, CaseRequest(size, cases=cases)) for _ in range(3)]
            text = max((each.text for each in files), key=len) if wanted is TIES else files[0].text
            return replace(known or request.template, stdin=text.encode())
        return known

    def _changed(self, start: Input, schema: Schema, wanted: InputClass, rng: Rng) -> Input:
        """Each change stays only if the input is still legal, so counts and indexes look after themselves."""
        tree = tree_of(start, self.notation)
        if wanted is TIES and self.notation is Notation.JSON:
            tree = _lengthened(tree, rng)
        # A flag or a file's name is the program's own vocabulary, and no data.
        fixed = {name for name, _ in start.files} | {
            each for each in tree["args"] if isinstance(each, str) and each.startswith("-")
        }
        changes = [
            (path, new)
            for path, node in nodes(tree)
            if len(path) > 1 and not (is_leaf(node) and node in fixed)
            if (new := self._in_place_of(node, wanted, rng)) is not None
        ]
        rng.shuffle(changes)
        left = len(changes) if wanted is TIES else rng.choice((1, 1, 2, len(changes)))
        done: list[tuple[int | str, ...]] = []
        for path, new in changes[:_MOST_CHANGES]:
            if any(path[: len(outer)] == outer for outer in done):
                continue
            changed = with_node(tree, path, new)
            if _is_legal(input_of(changed, self.notation, start), schema):
                tree, left = changed, left - 1
                done.append(path)
            if not left:
                break
        return input_of(tree, self.notation, start)

    def _in_place_of(self, node: Any, wanted: InputClass, rng: Rng) -> Any:
        if isinstance(node, str):
            return wanted.text and wanted.text(node, rng)
        if is_leaf(node) and wanted is TIES:
            return rng.randint(1, 3) if isinstance(node, int) else rng.randint(1, 3) + 0.5
        if is_leaf(node):
            return wanted.number and wanted.number(node if isinstance(node, int) else float(node), rng)
        is_json_list = isinstance(node, list) and self.notation is Notation.JSON
        return [] if wanted is EMPTY and is_json_list else None


def _lengthened(tree: dict[str, Any], rng: Rng) -> dict[str, Any]:
    """With one list made long. Its texts are numbered, so that the order of tied items shows."""
    lists = [
        (path, node) for path, node in nodes(tree) if isinstance(node, list) and node and path[0] == "stdin"
    ]
    if not lists:
        return tree
    path, items = rng.choice(lists)
    longer = []
    for number in range(_LONG_LIST):
        item = rng.choice(items)
        for inner, node in list(nodes(item)):
            item = with_node(item, inner, f"{node}{number}") if isinstance(node, str) else item
        longer.append(item)
    changed: dict[str, Any] = with_node(tree, path, longer)
    return changed


def _is_legal(given: Input, schema: Schema) -> bool:
    """Whether the schema reads it, just as it is laid out."""
    if (module := load_schema(schema)) is None:
        return True
    text = given.read().decode()
    try:
        return framing.join(module.split(text, schema.framing), schema.framing) == text
    except (InvalidInputError, ProblemError):
        return False
