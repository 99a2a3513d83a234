"""Makes valid inputs from a `read` alone. They depend only on the seed and the wish."""

import dataclasses
import functools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.core.rng import Rng
from judge.core.schema import Framing
from judge.schema import framing
from judge.schema.kinds.integer import Integer
from judge.schema.reader import Case, Read, Reader, narrowed
from judge.schema.reading.record import FieldValue
from judge.schema.sampling.attempt import MOST_ELEMENTS, RandomCase
from judge.schema.sampling.picker import Structure
from judge.schema.sampling.roles import Purpose, alike_columns, roles_in
from judge.schema.sampling.strategy import CaseRequest as CaseRequest
from judge.schema.sampling.strategy import Strategy

_REHEARSAL_SIZE, _LARGE = 30, 150
_SAMPLES, _TRIES, _MOST_WORK = 30, 150, 300_000
_TRIES_WITHOUT_GUESSING = 8
_FILE_BYTES = 4_000_000


class Outline(NamedTuple):
    names: tuple[str, ...]
    """Of the values whose bounds can be narrowed."""
    shapes: tuple[str, ...]
    """Those that some value can take, and that the rules allow."""
    largest_size: int
    has_totals: bool


class _Rejections:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._errors: dict[str, Exception] = {}

    def add(self, error: Exception) -> None:
        # One rule gives many messages, which differ in their numbers.
        key = "".join(character for character in repr(error) if not character.isdigit())
        self._counts[key] += 1
        self._errors.setdefault(key, error)

    def commonest(self) -> Exception:
        return self._errors[self._counts.most_common(1)[0][0]]

    def as_error(self) -> Exception:
        """A crash of `read` is passed on as it is, so that its line is reported."""
        if not isinstance(error := self.commonest(), InvalidInputError):
            return error
        return InvalidInputError(
            f"no valid input was found in {self._counts.total():,} tries; the commonest fault: {error.rule}. "
            "Build that rule into the bounds or the kinds of value, or write a generator"
        )


class Generator:
    def __init__(self, syntax: framing.Syntax, keep_alive: Callable[[], None] = lambda: None) -> None:
        self._syntax, self._keep_alive = syntax, keep_alive
        self._samples: list[tuple[RandomCase, Case]] = []
        self.structure = Structure({}, {})
        self._probe()

    def _probe(self) -> None:
        """Makes small cases blindly, to learn which integers are sizes and which belong together."""
        rng, rejections = Rng("study"), _Rejections()
        for _ in range(3):
            tapes = self._sample(rng, rejections)
            roles: dict[str, Purpose] = {}
            for _, case in self._samples:
                read = (
                    self._syntax.preamble
                    if self._syntax.preamble and not case.preamble
                    else self._syntax.read
                )
                roles = _merged(roles, roles_in(case, read))
            self.structure = _structure(roles, [attempt.tape for attempt, _ in self._samples] or tapes)
            self.structure = self.structure._replace(
                has_unique=any(attempt.has_unique for attempt, _ in self._samples)
            )
            if len(self._samples) >= _SAMPLES // 2:
                return
        if not any(case.preamble or not self._syntax.preamble for _, case in self._samples):
            raise rejections.as_error()

    def _sample(self, rng: Rng, rejections: _Rejections) -> list[list[FieldValue]]:
        """Adds to the samples, and returns what every attempt read."""
        tapes, work = [], 0
        for number in range(2 * _TRIES):
            if len(self._samples) >= _SAMPLES or work > _MOST_WORK // (10 if self._samples else 1):
                break
            magnitude = (
                (2, 4, 3, 6)[number % 4]
                if number < _SAMPLES or len(self._samples) > 3
                else (2, 8, 30, None)[number % 4]
            )
            case = None
            for read in filter(None, (self._syntax.preamble, self._syntax.read)):
                strategy = Strategy(
                    rng, CaseRequest(size=4, magnitude=magnitude), is_guessing=number >= _SAMPLES
                )
                attempt = RandomCase(
                    strategy, self.structure, magnitude or 4, MOST_ELEMENTS if magnitude == 2 else 5000
                )
                case = self._completed(attempt, read, case, rejections)
                tapes.append(attempt.tape)
                work += attempt.work
                if case is None:
                    break
                self._samples.append((attempt, case))
        return tapes

    def _completed(
        self, attempt: RandomCase, read: Read, preamble: Case | None, rejections: _Rejections
    ) -> Case | None:
        self._keep_alive()
        try:
            return attempt.complete(read, preamble)
        except Exception as error:  # `read` may trip over values that it has no rule against.
            rejections.add(error)
            return None

    @functools.cached_property
    def outline(self) -> Outline:
        rng = Rng("outline")
        attempts = [attempt for attempt, _ in self._samples]
        for read, preamble in self._parts(rng):  # Sizes show their ranges only now that they are known.
            attempts += [RandomCase(Strategy(rng, CaseRequest(size=8)), self.structure, 8) for _ in range(10)]
            for attempt in attempts[-10:]:
                self._completed(attempt, read, preamble, _Rejections())
        kinds = {(kind.name, type(kind)): kind for attempt in attempts for kind, _ in attempt.tape}.values()
        known = [shape for kind in kinds if kind.name not in self.structure.roles for shape in kind.shapes]
        known += shapes.GRAPH_SHAPES if self.structure.has_ends and self.structure.most_edges else ()
        known += shapes.TREE_SHAPES if self.structure.has_ends else ()
        known += [shape for kind in kinds for shape in kind.later_shapes]
        return Outline(
            names=tuple(dict.fromkeys(kind.name for kind in kinds if kind.narrowed(0, 0) is not kind)),
            shapes=tuple(shape for shape in dict.fromkeys(known) if self._allows(shape, preamble))
            or ("random",),
            largest_size=max(attempt.picker.widest for attempt in attempts),
            has_totals=any(case.totals for _, case in self._samples),
        )

    def _parts(self, rng: Rng) -> Iterator[tuple[Read, Case | None]]:
        if self._syntax.preamble:
            yield self._syntax.preamble, None
        yield self._syntax.read, self._preamble(rng, CaseRequest(size=4))

    def obstacle(self) -> str:
        rng, rejections = Rng("obstacle"), _Rejections()
        preamble = self._preamble(rng, CaseRequest(size=4))
        if self._at_size(
            self._syntax.read, preamble, rng, CaseRequest(size=4 * _LARGE), rejections, _TRIES, insists=True
        ):
            return ""
        error = rejections.commonest()
        rule = error.rule if isinstance(error, InvalidInputError) else repr(error)
        return f"large inputs cannot be made from `read`; the commonest fault: {rule}"

    def _allows(self, shape: str, preamble: Case | None) -> bool:
        """Whether a case that is not tiny can have this shape."""
        rng, request = Rng("allows"), CaseRequest(size=8, shape=shape)
        strategies = (
            Strategy(rng, request, is_firm=True, is_guessing=number >= _TRIES_WITHOUT_GUESSING)
            for number in range(40)
        )
        attempts = (RandomCase(strategy, self.structure, 8) for strategy in strategies)
        return any(
            self._completed(attempt, self._syntax.read, preamble, _Rejections()) for attempt in attempts
        )

    def file(self, layout: Framing, rng: Rng, request: CaseRequest) -> list[Case]:
        least = max(1, layout.min_cases)
        wanted = request.cases or rng.choice((least, rng.randint(least, least + 9)))
        wanted = max(least, min(wanted, layout.max_cases if request.cases else layout.most_to_generate))
        preamble, read = (
            self._preamble(rng, request),
            _writable(narrowed(self._syntax.read, request.bounds, request.rules), layout),
        )
        cases: list[Case] = []
        sums: dict[str, int] = {}
        written = 0
        while len(cases) < wanted and (written < _FILE_BYTES or len(cases) < least):
            case = self._case(read, preamble, rng, request)
            if not framing.add_totals(sums, case):
                cases.append(case)
                written += len(case.text)
            elif len(cases) >= least:
                break
            elif request.size == 0:
                raise InvalidInputError(f"{least} cases cannot be made within the limit on a sum over a file")
            else:  # The fewest cases that a file may hold must share the sum.
                size = self.outline.largest_size if request.size is None else request.size
                return self.file(layout, rng, dataclasses.replace(request, size=size // 2))
        return cases

    def _preamble(self, rng: Rng, request: CaseRequest) -> Case | None:
        read = self._syntax.preamble
        return self._case(narrowed(read, request.bounds, request.rules), None, rng, request) if read else None

    def _case(self, read: Read, preamble: Case | None, rng: Rng, request: CaseRequest) -> Case:
        """As near to the wish as the rules allow: failing that smaller, and then larger."""
        rejections = _Rejections()
        if case := self._at_size(read, preamble, rng, request, rejections, _TRIES):
            return case
        size = 4 * _LARGE if request.size is None else request.size
        smaller = [each for each in (4 * _LARGE, _REHEARSAL_SIZE, 12, 6, 3, 1, 0) if each < size]
        for other in (*smaller, size + 1, size + 3, size + 10, size + _REHEARSAL_SIZE):
            near = dataclasses.replace(
                request, size=other, magnitude=request.magnitude if other < size else None
            )
            if case := self._at_size(read, preamble, rng, near, rejections, _TRIES // 3):
                return case
        raise rejections.as_error()

    def _at_size(
        self,
        read: Read,
        preamble: Case | None,
        rng: Rng,
        request: CaseRequest,
        rejections: _Rejections,
        tries: int,
        insists: bool = False,
    ) -> Case | None:
        """Unless it `insists`, its last tries settle for sizes below the wish."""
        rehearsals = [
            size for size in (_REHEARSAL_SIZE, 2 * _LARGE) if request.size is None or request.size > 5 * size
        ]
        if request.rules:  # A subtask's rule may ask for a large case.
            rehearsals = []
        work, large_failures, costly_failures = 0, 0, 0
        for number in range(tries):
            is_early = number < 2 * tries // 3 or insists
            strategy = Strategy(
                rng,
                request,
                is_bold=is_early and request.size is None and large_failures < 8,
                is_firm=is_early and (number > 0 or insists),
                is_frugal=large_failures % 2 == 1,
                is_guessing=number >= _TRIES_WITHOUT_GUESSING,
            )
            for size in (*rehearsals, request.size):
                attempt = RandomCase(strategy, self.structure, size)
                case = self._completed(attempt, read, preamble, rejections)
                work += min(attempt.work, _MOST_WORK // 20)
                if case is None:
                    large_failures += bool(rehearsals) and size != _REHEARSAL_SIZE
                    costly_failures += attempt.work > _MOST_WORK // 3
                    break
            if case or work > _MOST_WORK or costly_failures > 5:
                return case
        return None


def _writable(read: Read, layout: Framing) -> Read:
    """With the rule that the framing adds."""

    def framed_read(reader: Reader) -> object:
        value = read(reader)
        opening = Case("".join(reader._written[:200]))
        reader.require(
            not framing.reads_as_end(opening, layout), "a case does not look like the end of the input"
        )
        return value

    return framed_read


def _merged(known: dict[str, Purpose], more: dict[str, Purpose]) -> dict[str, Purpose]:
    return more | known | {name: role for name, role in more.items() if role is Purpose.SIZE}


def _structure(roles: dict[str, Purpose], tapes: Sequence[list[FieldValue]]) -> Structure:
    fields = [field for tape in tapes for field in tape]
    groups = alike_columns(field for field in fields if roles.get(field.kind.name) is not Purpose.SIZE)
    repeated = {
        name for tape in tapes for name, times in Counter(kind.name for kind, _ in tape).items() if times > 1
    }
    columns = {names[0]: names for names in groups if names[0] in repeated or not roles}
    ends = [kind for kind, _ in fields if isinstance(kind, Integer) and kind.name in columns]
    has_ends = len({kind.high for kind in ends}) > 1 and all(kind.low in (0, 1) for kind in ends)
    has_graph = has_ends or any(kind.shapes == shapes.GRAPH_SHAPES for kind, _ in fields)
    sizes = [
        kind.high for kind, _ in fields if isinstance(kind, Integer) and roles.get(kind.name) is Purpose.SIZE
    ]
    # One size alone makes a tree, which cannot be dense.
    return Structure(
        roles, columns, has_ends, most_edges=max(sizes, default=0) if has_graph and len(roles) > 1 else 0
    )
