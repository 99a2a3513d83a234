"""What a search remembers: the inputs that showed something new, and how each program did on them."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.core.effects import NO_EFFECTS, Effects
from judge.core.input import Basis, Input
from judge.core.results.counterexample import SharedOutput
from judge.core.results.grade import TestResult
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.search.totals import SearchTotals


class AnswerWithEffects(Spool):
    """An answer that also holds an exit code, or files to be written."""

    def __init__(self, output: bytes, effects: Effects) -> None:
        super().__init__(output)
        self.effects = effects


def with_effects(output: Spool, effects: Effects) -> Spool:
    return output if effects == NO_EFFECTS else AnswerWithEffects(output.read(), effects)


def effects_in(answer: Spool | None) -> Effects:
    return answer.effects if isinstance(answer, AnswerWithEffects) else NO_EFFECTS


class Mark(NamedTuple):
    """What is remembered of one run, once its output has been judged."""

    verdict: Verdict
    output_digest: str
    cpu_seconds: float
    memory_bytes: int
    coverage: Set[int] = frozenset()
    """The features of a traced run."""
    steps: int = 0


class Miss(NamedTuple):
    """A failure, seen in an ordinary run."""

    given: Input
    result: TestResult
    got: str
    answer: bytes | None
    outputs: tuple[SharedOutput, ...] = ()
    """Who printed what, where runs were compared with each other and not with an answer."""
    found_by: str = ""
    effects: Effects = NO_EFFECTS

    @property
    def expected(self) -> Spool | None:
        return None if self.answer is None else with_effects(Spool(self.answer), self.effects)

    @property
    def text(self) -> str:
        return self.given.read().decode(errors="replace")


class SlowestRun(NamedTuple):
    cpu_seconds: float
    given: Input


class CorpusEntry(NamedTuple):
    given: Input
    answer: bytes | None
    """None if there is no reference, or the input is beyond it."""
    marks: Mapping[int, Mark]
    """By the program's index."""
    round: int
    effects: Effects = NO_EFFECTS


Feedback = Callable[[CorpusEntry], Iterable[Hashable]]
"""Names the features that an entry shows. It runs in workers too, so it must be picklable."""


def features_of(entry: CorpusEntry, feedback: Sequence[Feedback]) -> set[Hashable]:
    return {feature for each in feedback for feature in each(entry)}


@dataclass
class Corpus:
    entries: list[CorpusEntry] = field(default_factory=list)
    """Valid inputs with a feature that no earlier one had, in the order of their rounds."""
    features: set[Hashable] = field(default_factory=set)
    misses: dict[int, Miss] = field(default_factory=dict)
    """For each program that has failed, its shortest failure. A timeout or a question comes last."""
    compared: dict[int, int] = field(default_factory=dict)
    """For each program, the cases on which it was compared with the reference."""
    slowest: dict[int, SlowestRun] = field(default_factory=dict)
    """For each program, among the inputs that it passed; absent while all are quick."""
    totals: SearchTotals = field(default_factory=SearchTotals)
    """Of every input, kept or not."""
    rounds: int = 0

    def offer(self, entry: CorpusEntry, feedback: Sequence[Feedback]) -> None:
        if new := features_of(entry, feedback) - self.features:
            self.features |= new
            self.entries.append(entry)

    def add_miss(self, program: int, miss: Miss) -> None:
        def rank(each: Miss) -> tuple[bool, bool, int]:
            is_question = each.given.basis is Basis.BEYOND_SAMPLES
            return is_question, each.result.verdict is Verdict.TLE, len(each.given.read())

        self.misses[program] = min(self.misses.get(program, miss), miss, key=rank)

    def add_slowest(self, program: int, run: SlowestRun) -> None:
        self.slowest[program] = max(self.slowest.get(program, run), run, key=lambda each: each.cpu_seconds)
