"""Makes whole files for a search: fresh ones, and neighbours of known ones."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.core.rng import Rng
from judge.core.schema import Framing
from judge.schema import framing
from judge.schema.reader import Case, Read, narrowed, read_case
from judge.schema.sampling.generator import Generator
from judge.schema.sampling.strategy import CaseRequest
from judge.schema.varying.maker import FileSoFar, Hints, Maker
from judge.schema.varying.mutating import RecordEditor, Replayer
from judge.schema.varying.pieces import rearranged

_TRIES, _LARGE_TRIES, _LARGE = 24, 5, 1000
_MOST_DIFFERENT = 4000
"""Further cases of a file repeat these."""
_FILE_BYTES = 8_000_000


class FileText(NamedTuple):
    text: str
    case_lengths: tuple[int, ...]


class Sampler:
    """Where a rule refuses most of what it makes, the `Generator`, which guesses at rules, steps in."""

    def __init__(
        self,
        syntax: framing.Syntax,
        hints: Hints,
        generator: Callable[[], Generator],
        keep_alive: Callable[[], None] = lambda: None,
    ) -> None:
        self.syntax, self.hints, self._generator, self._keep_alive = syntax, hints, generator, keep_alive
        rng = Rng("totals")
        for _ in range(3):  # A written `read` tells the bounds of its sums only by running.
            for case in self._cases(Framing(), FileSoFar(rng, CaseRequest(size=3)), 1):
                hints.totals |= {name: most for name, (_, most) in case.totals if name not in hints.totals}

    @functools.cached_property
    def needs_luck(self) -> bool:
        """Whether a rule refuses nearly every case that is not tiny."""
        file = FileSoFar(Rng("luck"), CaseRequest(size=12))
        preamble = self._case(self.syntax.preamble, None, file, Framing()) if self.syntax.preamble else None
        made = (_run(Maker(self.hints, file, number % 3), self.syntax.read, preamble) for number in range(24))
        return sum(case is not None for case in made) < 10

    @functools.cached_property
    def largest_size(self) -> int:
        """The most that a length or a count can vary."""
        file, makers = FileSoFar(Rng("sizes"), CaseRequest(size=8)), list[Maker]()
        for _ in range(12):
            case = None
            for read in filter(None, (self.syntax.preamble, self.syntax.read)):
                makers.append(Maker(self.hints, file))
                case = _run(makers[-1], read, case)
        return max(maker.widest for maker in makers)

    def file(self, layout: Framing, rng: Rng, request: CaseRequest) -> FileText:
        least = max(1, layout.min_cases)
        wanted = request.cases or rng.choice((least, rng.randint(least, least + 9)))
        wanted = max(least, min(wanted, layout.max_cases if request.cases else layout.most_to_generate))
        cases: list[Case] = []
        if not request.rules and (not self.needs_luck or rng.chance(0.25)):
            cases = self._cases(layout, FileSoFar(rng, request, is_greedy=rng.chance(0.3)), wanted)
        if len(cases) < least:
            cases = self._generator().file(layout, rng, replace(request, cases=wanted))
        return _joined(cases, layout)

    def _cases(self, layout: Framing, file: FileSoFar, wanted: int) -> list[Case]:
        """Fewer if a sum or the file is full, or a rule refuses too much."""
        bounds, preamble = file.request.bounds, None
        if self.syntax.preamble:
            preamble = self._case(narrowed(self.syntax.preamble, bounds), None, file, Framing())
            if preamble is None:
                return []
        read, cases, written = narrowed(self.syntax.read, bounds), list[Case](), 0
        while len(cases) < wanted and (written < _FILE_BYTES or len(cases) < layout.min_cases):
            file.cases_left = wanted - len(cases)
            if len(cases) < _MOST_DIFFERENT:
                case = self._case(read, preamble, file, layout)
            else:
                case = cases[file.rng.randrange(_MOST_DIFFERENT // 2, _MOST_DIFFERENT)]
            if case is None or framing.add_totals(file.sums, case):
                break
            cases.append(case)
            written += len(case.text)
        return cases

    def _case(self, read: Read, preamble: Case | None, file: FileSoFar, layout: Framing) -> Case | None:
        size, work = file.request.size, 0
        for attempt in range(_TRIES):
            self._keep_alive()
            maker = Maker(self.hints, file, attempt)
            case = _run(maker, read, preamble)
            if case and not framing.reads_as_end(case, layout):
                return case
            work += (size is None or size > _LARGE) and maker.mark()[0] + maker.elements > _LARGE
            if work == _LARGE_TRIES:
                break
        return None

    def mutated(
        self,
        layout: Framing,
        cases: Sequence[Case],
        rng: Rng,
        constants: Sequence[int] = (),
        others: Sequence[Case] = (),
    ) -> FileText | None:
        """A legal file that differs a little from this one, or None. `others` are cases to take pieces of."""
        for _ in range(_TRIES if cases else 0):
            self._keep_alive()
            changed, place = list(cases), rng.randrange(len(cases))
            if len(cases) > 1 and rng.chance(0.1):  # What one case leaves behind may harm the next.
                changed = rearranged(cases, rng, can_sort=False)
            elif case := self._neighbour(cases[place], rng, tuple(constants), others or cases):
                changed[place] = case
            is_new = any(new.text != old.text for new, old in zip(changed, cases, strict=True))
            if is_new and framing.fits(changed, layout):
                return _joined(changed, layout)
        return None

    def _neighbour(
        self, case: Case, rng: Rng, constants: tuple[int, ...], others: Sequence[Case]
    ) -> Case | None:
        editor, fields = RecordEditor(self.hints, rng, constants, rng.choice(others).fields), case.fields
        file = FileSoFar(rng, CaseRequest(size=8, constants=constants))
        try:
            for _ in range(rng.choice((1, 1, 1, 2, 3))):
                fields = editor.edited(fields)
        except (TypeError, ValueError):  # An edit met what an earlier one left unfit.
            return None
        return _run(Replayer(self.hints, file, fields), self.syntax.read, case.preamble)


def _run(maker: Maker, read: Read, preamble: Case | None) -> Case | None:
    try:
        return read_case(maker, read, preamble)
    except Exception:  # A rule refuses it, or `read` trips over it: either way it is not legal.
        return None


def _joined(cases: Sequence[Case], layout: Framing) -> FileText:
    return FileText(framing.join(cases, layout), tuple(len(case.text) for case in cases))
