"""Neighbours of the inputs that have shown something new, and of the problem's own tests."""

import contextlib
import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from judge.core.errors import InvalidInputError
from judge.core.input import Input
from judge.core.rng import Rng
from judge.sandbox.runner import Runner
from judge.schema.problem_module import load_schema
from judge.search.corpus import CorpusEntry
from judge.search.sources.base import ROUND_BYTES, SECONDS_TO_MAKE, InputRequest, InputSource

_NEWEST, _OTHERS, _MOST_PARENT_BYTES = 8, 8, 50_000
_MOST_TOKENS = 4
_NOTICEABLE_SECONDS = 0.02


def new_code(entry: CorpusEntry) -> Iterator[Hashable]:
    for who, mark in entry.marks.items():
        yield from ((who, feature) for feature in mark.coverage) if who else mark.coverage


def kind_of_answer(entry: CorpusEntry) -> Iterator[Hashable]:
    """Its first few tokens: the short words themselves, and the sign and the length of each number."""
    if entry.answer is not None:
        for place, token in enumerate(entry.answer[:100].split()[:_MOST_TOKENS]):
            if token[-1:].isdigit():
                yield place, token if len(token) == 1 else token[:1] == b"-", len(token).bit_length()
            elif token.isalpha() and (token.isupper() or token.istitle()):
                yield token, len(entry.given.read()).bit_length()


def cost(entry: CorpusEntry) -> Iterator[Hashable]:
    """A cost that is higher by half is new for an input of about that length."""
    length = len(entry.given.read()).bit_length()
    for who, mark in entry.marks.items():
        if mark.steps:
            yield "steps", who, length, int(math.log(mark.steps, 1.5))
        elif mark.cpu_seconds > _NOTICEABLE_SECONDS:
            yield "seconds", who, length, int(math.log(mark.cpu_seconds, 1.5))


@dataclass(frozen=True)
class MutatedInputs(InputSource):
    tests: tuple[Input, ...]
    constants: tuple[int, ...]
    is_traced: bool = True
    uses_corpus, has_sizes = True, False
    share, opens_at = 0.6, 10

    def parents(self, entries: Sequence[CorpusEntry], number: int) -> tuple[CorpusEntry, ...]:
        short = [entry for entry in entries if len(entry.given.read()) <= _MOST_PARENT_BYTES]
        newest, older = short[-_NEWEST:], short[:-_NEWEST]
        chosen = [*newest, *Rng("parents", number).sample(older, min(_OTHERS, len(older)))]
        return tuple(entry._replace(answer=None, marks={}) for entry in chosen)

    def most_cases(self, request: InputRequest) -> int:
        return request.step.inputs * request.rules.schema.framing.most_to_generate

    def patience(self, step: object) -> float:
        return 1.0

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        schema, rng = request.rules.schema, Rng("mutated", request.seed, request.number)
        layout, module = schema.framing, load_schema(schema)
        assert module
        tests = rng.sample(self.tests, min(len(self.tests), _OTHERS // 2))
        parents = []
        for given in (*tests, *(entry.given for entry in request.parents)):
            with contextlib.suppress(InvalidInputError):  # It lies beyond this schema.
                parents.append(module.split(given.read().decode(errors="replace"), layout))
        if not (parents := list(filter(None, parents))):
            return
        parents.sort(key=lambda cases: sum(len(case.text) for case in cases))
        cases_left, bytes_left = request.most_cases, ROUND_BYTES
        with module.sampling(SECONDS_TO_MAKE) as sampler:
            made = []
            for _ in range(request.step.inputs):
                cases = parents[int(len(parents) * rng.random() ** 2)]  # A long one takes longer.
                if len(cases) > cases_left or bytes_left <= 0:
                    break
                if child := sampler.mutated(layout, cases, rng, self.constants, rng.choice(parents)):
                    made.append(request.made(child))
                    cases_left, bytes_left = cases_left - len(cases), bytes_left - len(child.text)
        yield from dict.fromkeys(made)
