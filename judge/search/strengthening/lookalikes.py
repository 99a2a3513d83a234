"""Inputs that look like the known ones, for text whose grammar no inferred format holds."""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from judge.core.input import Basis, File, Input
from judge.core.problem import Test
from judge.core.rng import Rng
from judge.core.schema import Field, Schema
from judge.core.spool import Spool
from judge.core.statement import Sample, Statement
from judge.core.text import decode
from judge.sandbox.runner import Runner
from judge.schema.parts.calls import WORDS
from judge.schema.parts.editing import walk
from judge.search.answers import Answers
from judge.search.learning import fits_job
from judge.search.plan import Plan
from judge.search.sources.base import InputRequest, InputSource

_QUOTED = re.compile(r"(?s)```\n(.+?)\n```|`([^`\n]+)`")
_RUN = re.compile(r"(?s)[a-z]+|[A-Z]+|[0-9]+|.")
_LETTER = re.compile(r"[^\W\d]")
_MOST_QUOTED, _LONGEST = 40, 1000
_SEEN = (Basis.SAMPLES, Basis.BEYOND_SAMPLES)


def quoted_samples_job(
    runner: Runner, plan: Plan, statement: Statement, tests: Sequence[Test]
) -> tuple[Sample, ...]:
    """The examples within its sentences: a quotation for which the reference prints the next one.

    In "print `yes`, or else `no`" that holds by chance, so a quotation must also be like the tests' inputs.
    """
    prose = "\n".join([statement.legend, statement.input, statement.output, statement.notes])
    quoted = [block or span for block, span in _QUOTED.findall(prose)][:_MOST_QUOTED]
    inputs, outputs = ([_start_of(getattr(test, side)) for test in tests] for side in ("input", "answer"))
    has_letters = any(map(_LETTER.search, inputs))
    answers, samples = Answers(runner, plan, patience=0.5), []
    for text, following in pairwise(quoted):
        if text in outputs or (tests and _LETTER.search(text) and not has_letters):
            continue
        answer = answers.confirmed(replace(plan.template, stdin=f"{text}\n".encode()))
        printed = decode(answer.read()) if answer else ""
        if text != following and "".join(printed.split()) == "".join(following.split()):
            samples.append(Sample(f"{text}\n", printed))
    return tuple(samples)


def _start_of(file: File) -> str:
    return decode(Spool.of_file(file.path).read(0, _LONGEST)).strip()


def seen_alphabets(schema: Schema) -> dict[str, str]:
    """By the name of each text whose characters only the samples give."""
    return {
        part.name: str(option.value)
        for part in walk(schema.parts)
        if isinstance(part, Field) and part.kind in WORDS
        for option in part.options
        if option.name == "alphabet" and option.origin and option.origin.basis in _SEEN
    }


def has_grammar(schema: Schema) -> bool:
    """Whether some text has letters or digits with marks between. Not every mix of them need be legal."""
    return any(any(map(str.isalnum, each)) and not each.isalnum() for each in seen_alphabets(schema).values())


@dataclass(frozen=True)
class Lookalikes(InputSource):
    """Any three words, numbers or marks in a row are of kinds that some known input has in a row."""

    known: tuple[str, ...]
    has_sizes, opens_at = False, 1

    def most_cases(self, request: InputRequest) -> int:
        return request.step.inputs

    def inputs(self, runner: Runner, request: InputRequest) -> Iterator[Input]:
        rng = Rng("lookalikes", request.seed, request.number)
        short = [text for text in self.known if len(text) <= _LONGEST] or [min(self.known, key=len)]
        parents = [_RUN.findall(text.removesuffix("\n") + "\n") for text in short]
        letters = "".join(seen_alphabets(request.rules.schema).values())
        has_one_form = len({tuple(map(_kind, each)) for each in parents}) == 1
        made = [] if request.number else list(map("".join, parents))
        for _ in range(2 * request.most_cases):
            runs = rng.choice(parents)
            for _ in range(0 if has_one_form else rng.randint(0, 3)):
                runs = _spliced(runs, rng.choice(parents), rng)
            made.append("".join(_redrawn(run, letters, rng) if rng.chance(0.4) else run for run in runs))
        inputs = (request.input(text, None, request.rules.schema.basis) for text in dict.fromkeys(made))
        return iter([each for each in inputs if fits_job(runner, request.rules, each)][: request.most_cases])


@functools.lru_cache(1000)
def _kind(run: str) -> str:
    return re.sub("[0-9]+", "0", re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", run)))


def _spliced(head: list[str], tail: list[str], rng: Rng) -> list[str]:
    """The start of one and the end of the other, from places that follow the same two kinds."""

    def before(runs: list[str], place: int) -> list[str]:
        return list(map(_kind, runs[max(0, place - 2) : place]))

    cut = rng.randrange(len(head))
    joins = [place for place in range(len(tail)) if before(tail, place) == before(head, cut)]
    return head[:cut] + tail[rng.choice(joins) :] if joins else head


def _redrawn(run: str, letters: str, rng: Rng) -> str:
    """A number keeps its width and does not grow, since it may be a month or a minute."""
    if _kind(run) == "0":
        least = min(int(run), 1 if run.startswith("0") else 10 ** (len(run) - 1)) if len(run) < 100 else None
        return run if least is None else str(rng.randint(least, int(run))).zfill(len(run))
    alike = run + "".join(each for each in letters if _kind(each) == _kind(run))
    few = rng.choices(alike, k=rng.randint(1, 6))
    return "".join(rng.choices(few, k=rng.randint(1, 2 * len(run) - 1)))
