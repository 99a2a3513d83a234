"""Calls of a function, made from its signature and its examples, and compared by the thousand."""

import json
import os
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from judge.checking.json_values import json_difference
from judge.core.comparison import ComparisonKind
from judge.core.errors import InvalidInputError
from judge.core.input import Basis, Input
from judge.core.problem import Problem
from judge.core.program import Program
from judge.core.rng import Rng
from judge.core.rules import Rules
from judge.core.schema import Field, Framing
from judge.problems.generation.reference import Reference
from judge.programs.constants import constants_of
from judge.programs.functions.batches import results_of
from judge.programs.functions.examples import calls_in, read_test
from judge.programs.observer import Observer
from judge.sandbox.runner import Runner
from judge.schema.problem_module import load_schema
from judge.schema.reading.record import walk
from judge.schema.sampling.generator import CaseRequest
from judge.schema.values.calls import as_json, misfit, written
from judge.schema.values.kind import Value
from judge.schema.values.making import LIKE_EXAMPLES, SHAPES, Palette, nudged
from judge.search.schedule import SizeStep
from judge.search.sources.base import InputRequest, InputSource

NEAR_EXAMPLES = "nearby"
"""The shape of an example with a few small changes."""
_ORDINARY, _COSTLY = (LIKE_EXAMPLES, NEAR_EXAMPLES, "random"), ("2^31", "2^53")
_CALLS = (600, 1500, 500, 10_000, 40_000, 40_000, 1000, 40_000)
"""In each round. Every fourth is for the costly shapes, which may hang a reference or exhaust its memory."""
_CALLS_OF_A_PALETTE, _SIZES = 100, (2, 3, 4, 4, 6, 6, 8, 12)
_MOST_EXAMPLES, _EXAMPLE_BYTES = 50, 2000
_KEPT, _MOST_SUSPECTS, _MOST_CHECKED, _INPUTS_ALONE = 2, 3, 64, 64
_RESTARTING_SECONDS, _PATIENCE = 0.3, 1.0


@dataclass(frozen=True)
class CallInputs(InputSource):
    shapes: tuple[str, ...]
    examples: tuple[tuple[str, ...], ...] = ()
    """The JSON of each argument of each example call."""
    words: tuple[str | int, ...] = ()
    """The reference's own constants."""
    least_rounds = 3

    @classmethod
    def of(cls, problem: Problem, edges: bool = True) -> Self:
        """Without `edges`, it keeps to what the examples show. Hidden tests are no examples."""
        signature, reference, hidden = problem.rules.function, problem.reference, problem.tests.hidden_tests()
        assert signature
        tests = [test for test in problem.tests if test.name not in hidden]
        tests = [test for test in tests if os.path.getsize(test.input.path) <= _EXAMPLE_BYTES]
        calls = [read_test(test, "")[1] for test in tests[:_MOST_EXAMPLES] if not problem.rules.drivers]
        calls += calls_in(reference, (reference and reference.function) or signature.name)
        types = [each.type for each in signature.arguments]
        given = [as_json(call.arguments) for call in calls if len(call.arguments) == len(types)]
        examples = [tuple(map(written, each)) for each in given if not any(map(misfit, types, each))]
        shapes = [LIKE_EXAMPLES, NEAR_EXAMPLES] if examples else []
        sorts = set().union(*(each.sorts() for each in types))
        shapes += [shape for shape, takers in SHAPES.items() if takers & sorts]
        chosen = (shapes if edges else shapes[:1]) or ["random"]
        return cls(tuple(chosen), tuple(examples[:_MOST_EXAMPLES]), _words_of(reference))

    def most_cases(self, request: InputRequest) -> int:
        return _CALLS[min(request.number, 4 + request.number % 4)]

    def patience(self, step: SizeStep) -> float:
        return _PATIENCE

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        calls = self._calls(request._replace(most_cases=min(request.most_cases, _INPUTS_ALONE)))
        return (self._input(request, call, shape) for call, shape in calls.items())

    def sifted(
        self, runner: Runner, request: InputRequest, reference: Program | None, programs: Sequence[Program]
    ) -> tuple[list[Input], int]:
        rules = request.rules
        if rules.drivers or not (rules.function and rules.function.arguments):
            return list(self.inputs(runner, request)), 0
        shapes = self._calls(request)
        calls = sorted(shapes, key=len)
        answers = _answers(runner, Reference(runner, reference, rules).observer, calls) if reference else None
        accepted = calls if answers is None else list(answers)
        kept, passed = dict[bytes, None](), dict.fromkeys(accepted)
        for program in programs:
            observer = Observer(runner, rules, program)
            results = results_of(runner, observer.command(Input()), accepted) if accepted else []
            suspects = _suspects(rules, accepted, results, answers)
            for call in (*suspects, *accepted[len(results) :]):
                passed.pop(call, None)
            suspects.sort(key=lambda call: self.shapes.index(shapes[call]))
            is_settled = rules.checker.comparison.kind is ComparisonKind.JSON
            likeliest = [call for call in suspects if shapes[call] == shapes[suspects[0]]][:_MOST_SUSPECTS]
            kept |= dict.fromkeys(likeliest if is_settled else suspects[:_MOST_CHECKED])
        # A round that is short of time tries only its first inputs, so no other may stand before a suspect.
        kept = kept or dict.fromkeys(accepted[:: len(accepted) // _KEPT + 1] or calls[:_KEPT])
        return [self._input(request, call, shapes[call]) for call in kept], len(passed.keys() - kept.keys())

    def _input(self, request: InputRequest, call: bytes, shape: str) -> Input:
        basis = Basis.SAMPLES if shape == LIKE_EXAMPLES else Basis.BEYOND_SAMPLES
        return replace(request.template, stdin=call, basis=basis)

    def _shapes_of_round(self, number: int) -> list[str]:
        """The ordinary ones come first, so that a port is not blamed for an edge while a plain call fails."""
        ordinary = [shape for shape in self.shapes if shape in _ORDINARY]
        costly = [shape for shape in self.shapes if shape in _COSTLY]
        if number % 4 == 2 and costly:
            return costly
        return (ordinary if number == 0 else [each for each in self.shapes if each not in costly]) or costly

    def _calls(self, request: InputRequest) -> dict[bytes, str]:
        """Each with its shape."""
        rng, shapes = Rng("calls", request.seed, request.number), self._shapes_of_round(request.number)
        kinds, is_plain = _kinds_of(request.rules, rng)
        examples = [list(map(json.loads, each)) for each in self.examples]
        seen = [[example[at] for example in examples] for at in range(len(kinds))]
        share = max(1, min(_CALLS_OF_A_PALETTE, request.most_cases // 60))
        calls: dict[str, str] = {}
        for number, start in enumerate(range(0, request.most_cases, share)):
            shape, wanted = shapes[number % len(shapes)], range(min(share, request.most_cases - start))
            if shape == NEAR_EXAMPLES:  # These take longer to make.
                made = [_nearby(rng.choice(examples), kinds, rng) for _ in wanted[: _CALLS_OF_A_PALETTE // 4]]
            else:
                palette = Palette(rng, shape, rng.choice(_SIZES), self.words)
                makers = [
                    palette.maker(each.type, seen[at], (each.low, each.high)) for at, each in enumerate(kinds)
                ]
                wanted = wanted[: _CALLS_OF_A_PALETTE // 8] if shape == "ties" else wanted
                made = ["".join([make() + "\n" for make in makers]) for _ in wanted]
            for call in made:
                calls.setdefault(call, shape)
        return {
            call.encode("utf-8", "backslashreplace"): shape
            for call, shape in calls.items()
            if is_plain or _is_valid(request.rules, call)
        }


def _words_of(reference: Program | None) -> tuple[str | int, ...]:
    if not reference or not reference.sources:
        return ()
    quoted = re.findall(
        r"""(?<!["'])(?:"([ !#-\[\]-~]{1,12})"|'([ -&(-\[\]-~]{1,12})')""", reference.text_of(reference.main)
    )
    numbers = [each for each in constants_of(reference) if 0 < each <= 10_000]
    return (*dict.fromkeys(map("".join, quoted[:_MOST_EXAMPLES])), *numbers[:_MOST_EXAMPLES])


def _kinds_of(rules: Rules, rng: Rng) -> tuple[list[Value], bool]:
    """Of the arguments, with whether nothing but their types restricts them."""
    assert rules.function
    if all(isinstance(part, Field) and not part.bounds for part in rules.schema.parts):
        return [Value(*each) for each in rules.function.arguments], True
    module = load_schema(rules.schema)
    assert module
    (case,) = module.generate(Framing(), rng, CaseRequest(size=4, cases=1))
    return [field.kind for _, field in walk(case.fields) if isinstance(field.kind, Value)], False


def _is_valid(rules: Rules, call: str) -> bool:
    module = load_schema(rules.schema)
    try:
        return module is None or bool(module.parse(call))
    except InvalidInputError:
        return False


def _nearby(example: list[Any], kinds: Sequence[Value], rng: Rng) -> str:
    values = list(example)
    for _ in range(rng.randint(0, 4) if values else 0):
        at = rng.randrange(len(values))
        if not misfit(kinds[at].type, changed := nudged(values[at], rng)):
            values[at] = changed
    return "".join(written(value) + "\n" for value in values)


def _answers(runner: Runner, reference: Observer, calls: Sequence[bytes]) -> dict[bytes, bytes]:
    """Of the calls that the reference accepts. One that ends its process is passed over, while time lasts."""
    results, started = list[bytes | None](), time.monotonic()
    while len(results) < len(calls) and time.monotonic() < started + _RESTARTING_SECONDS:
        results += results_of(runner, reference.command(Input()), calls[len(results) :]) or [None]
    return {call: result for call, result in zip(calls, results, strict=False) if result is not None}


def _suspects(
    rules: Rules, calls: Sequence[bytes], results: Sequence[bytes | None], answers: dict[bytes, bytes] | None
) -> list[bytes]:
    rule = rules.checker.comparison

    def differs(answer: bytes, result: bytes) -> bool:
        return rule.kind is not ComparisonKind.JSON or bool(json_difference(answer, result, rule))

    return [
        call
        for call, result in zip(calls, results, strict=False)
        if result is None or (answers and result != answers[call] and differs(answers[call], result))
    ]
