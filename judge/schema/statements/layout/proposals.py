"""The stanzas that a description may stand for, each with a cost: how far it strays from the description."""

import keyword
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count

from judge.core.schema import FramingStyle
from judge.schema.inference.tokens import is_number
from judge.schema.parts.formulas import EVERY, FUNCTIONS, constant, names_in, with_names
from judge.schema.statements.algebra import in_integers, tidy
from judge.schema.statements.language.lexemes import Term
from judge.schema.statements.language.vocabulary import Cue
from judge.schema.statements.layout.descriptions import Declared, Description, name_of, one_of_each
from judge.schema.statements.layout.lines import (
    INDEX,
    UNTIL_END,
    InputLayout,
    LineItem,
    Lines,
    Matching,
    MismatchError,
    Stanza,
)

UNSTATED = 3.0
"""The cost of a count that the description does not give, or gives in vain."""
_MOST_SCALARS, _MOST_TAGS = 12, 8
_TAG = re.compile(r"[0-9]|[A-Za-z_]+|\W{1,2}")
_TAKEN = frozenset({INDEX, "inf", "cases", "edges", "points", "type", *FUNCTIONS, *keyword.kwlist})

Forms = dict[str, list[Declared]]
Priced = dict[str, float]


def scalars_of(layout: InputLayout) -> list[LineItem]:
    stanzas = [each for each in layout.head + layout.body if not each.times]
    return [column for stanza in stanzas for column in stanza.columns if not column.length]


def formula_of(term: Term, scalars: Sequence[LineItem]) -> str | None:
    """None if it names anything else."""
    known = {each.spoken.lower(): each.name for each in scalars} | {
        each.spoken: each.name for each in scalars
    }
    names = []
    for each in term.symbols:
        base = each.base if each.is_running or each.subscript.isdigit() else ""
        factors = [known.get(each.whole) or known.get(each.whole.lower()) or (base and known.get(base))]
        factors = (
            factors if factors[0] or not each.is_flat else [known.get(each.base), known.get(each.subscript)]
        )
        if not all(factors) or (each.is_running and not known.get(each.base) and not known.get(each.whole)):
            return None
        names.append(" * ".join(map(str, factors)))
    formula = tidy(term.text.format(*names))
    return formula and in_integers(formula)


class Proposer:
    def __init__(
        self, layout: InputLayout, description: Description, matchings: Sequence[Matching], forms: Forms
    ) -> None:
        self._description, self._matchings, self._forms = description, matchings, forms
        self._scalars = [each for each in scalars_of(layout) if each.spoken]
        self._sizes = [
            each.name for each in scalars_of(layout) if all(each.name in one.sizes for one in matchings)
        ]
        self._above = [each for each in layout.stanzas[-1:] if not each.variants]
        self._is_in_a_loop = layout.style is not FramingStyle.SINGLE
        self._counted = {each.times for each in layout.stanzas} | {each.length for each in layout.columns}
        self._taken = {each.name for each in layout.columns}
        own = [stanza for stanza in layout.stanzas if description in stanza.descriptions]
        self._is_unused_line = description.is_of_a_line and not own
        self._spent = {layout.rounds, "1", *(each.times for each in own)}
        self._spent |= {column.length for each in own for column in each.columns}
        used = {each.spoken for each in self._scalars} | {
            column.spoken for each in own for column in each.columns
        }
        counter = {each.spoken for each in self._scalars if each.name == layout.rounds}
        used -= {name for name in counter if not self._is_only_a_size(name) and not description.counts_cases}
        used |= {name.swapcase() for name in used if self._is_only_a_size(name.swapcase())}
        scalars = {each.spoken for each in self._scalars}

        def shadowed(each: Declared) -> set[str]:
            """`P_i` is new although `P` is known."""
            return scalars if (each.is_element or each.length) and not own else set()

        runs = (
            [each for each in run if each.name not in used - shadowed(each) or description.is_exact]
            for run in description.runs
        )
        self._runs = [] if own and description.is_exact else list(filter(None, runs))
        self.names = one_of_each([each for run in self._runs for each in run])
        earlier = {each.spoken for each in layout.columns}
        self._fresh = [each for each in self.names if each.name not in earlier]
        self._times, self._counts = self._formulas(description.times), self._formulas(description.counts)

    def _is_only_a_size(self, name: str) -> bool:
        terms = self._description.times + self._description.counts + self._description.things
        return any(symbol.whole == name for term in terms for symbol in term.symbols)

    def _counts_values(self, name: str) -> bool:
        return any(each.symbol and name_of(each.symbol) == name for each in self._description.counts)

    def _formulas(self, terms: list[Term], more: Sequence[LineItem] = ()) -> list[str]:
        formulas = (formula_of(term, [*self._scalars, *more]) for term in terms)
        return list(dict.fromkeys(filter(None, formulas)))

    @property
    def left_over(self) -> float:
        """The cost of passing on to the next description."""
        has_size = any(names_in(each) and each not in self._spent for each in self._times + self._counts)
        return 0.2 + has_size + min(2, len(self._fresh)) + 1.5 * self._is_unused_line

    def stanzas(self) -> Iterator[tuple[float, Stanza]]:
        for cost, stanza in self._interleaved() if set(self._times) <= {"1"} else ():
            yield cost, stanza._replace(descriptions=(self._description,))
        yield from self._as_above()
        for times, cost in self._priced_times().items():
            try:
                lines = [
                    line for one in self._matchings for line in one.lines[one.place :][: one.rounds(times)]
                ]
            except MismatchError:
                continue
            for more, stanza in self._shapes(times, lines):
                yield cost + more, stanza._replace(times=times, descriptions=(self._description,))

    def _as_above(self) -> Iterator[tuple[float, Stanza]]:
        """The lines before, once more and under the same names, as in "the next in the same format"."""
        is_said = any(each.has(Cue.AS_ABOVE) for each in self._description.sentences)
        for above in self._above if is_said or (self._above and self._above[0].times) else ():
            columns = self._columns([Declared(each.spoken, first=each.first) for each in above.columns])
            names = {old.name: new.name for old, new in zip(above.columns, columns, strict=True)}
            columns = tuple(
                new._replace(length=old.length and with_names(old.length, names))
                for old, new in zip(above.columns, columns, strict=True)
            )
            descriptions = (*above.descriptions, self._description)
            for times in dict.fromkeys(self._times if is_said and self._times else [above.times]):
                cost = 0.3 + (len(self._fresh) > 1) if is_said else UNSTATED - 0.5
                yield cost, above._replace(columns=columns, times=times, descriptions=descriptions)

    def _interleaved(self) -> Iterator[tuple[float, Stanza]]:
        """As in "x_1 y_1 ... x_n y_n", or "n pairs of integers" on one line."""
        named = [each for each in self.names if each.length or each.is_element]
        lengths = self._formulas([each.length for each in named if each.length] or self._description.counts)
        for times in filter(names_in, lengths) if 1 < len(named) < 5 else ():
            yield 0.2 * (not named[0].length) - 0.1, Stanza(self._columns(named), times, is_one_line=True)

    def _guessed_sizes(self) -> Priced:
        named = {each.name for each in self._scalars if self._is_only_a_size(each.spoken)}
        costs = {
            name: UNSTATED - (name in named) + (name in self._counted) / 4 + place / 100
            for place, name in enumerate(self._sizes)
        }
        return {name + end: cost + bool(end) / 2 for name, cost in costs.items() for end in ("", " - 1")}

    def _priced_times(self) -> Priced:
        stated = [each for each in self._times if each not in self._spent]
        unused = UNSTATED * bool(stated)
        prices = {UNTIL_END: UNSTATED + 2 + unused}
        is_uncounted = self._description.has_many_lines and not self._times
        prices |= {times: cost + unused - 2 * is_uncounted for times, cost in self._guessed_sizes().items()}
        prices |= {times: 1 + unused + (times == "2") for times in self._counts if times not in self._spent}
        prices |= {times: 2 for times in self._times if times != "1" and names_in(times)}
        return (
            prices | dict.fromkeys(stated, 0) | {"": unused + 1.2 * (is_uncounted and not self._is_in_a_loop)}
        )

    def _shapes(self, times: str, lines: Lines) -> Iterator[tuple[float, Stanza]]:
        widths = {len(line) for line in lines}
        lengths = [each for each in self._counts if each != times and each not in self._spent]
        lengths = [*lengths, *(each for each in self._counts if each == times and self._is_square(each))]
        if self._description.is_exact and self._runs and (columns := self._as_shown(self._runs[0])):
            yield -0.5, Stanza(columns)
        is_words = bool(lines) and all(
            len(line) == 1 and (len(line[0]) > 1 or line[0].isalpha()) for line in lines
        )
        is_self_counted = bool(times) and any(self._counts_values(each.name) for each in self._fresh)
        unused = UNSTATED * (any(map(names_in, lengths)) or is_self_counted)
        if is_words:  # The count may be that of their characters.
            unused = min(unused, all(is_number(line[0]) for line in lines) / 2)
        width = min(widths, default=len(self._runs[0]) if self._runs else 1)
        if len(widths) <= 1 and width <= _MOST_SCALARS:
            cost, named = self._named(width, lines)
            if (
                width > 1
                and self._counts[:1] == [str(width)]
                and len(self._fresh) == width
                and not is_self_counted
            ):
                unused = 0.5 * bool(unused)  # All is named, so another count is of something else.
            is_crammed = times == str(len(self._fresh)) and width == 1 and times not in self._times
            yield cost + unused + 2 * is_crammed, Stanza(self._columns(named))
        longer = [line for line in lines if len(line) > width]
        if widths == {width, width + 1} and not times and all(line[-1].isalpha() for line in longer):
            cost, named = self._named(width)
            yield cost + unused + 1, Stanza(self._columns([*named, Declared("")]), may_end_early=True)
        for before in range(min(width, 4) + 1):
            yield from self._arrays(before, times, lines)
        if times and lines:
            yield from self._variants(lines)
        if max(widths, default=0) > 1 and any(re.search("[A-Za-z]", each) for line in lines for each in line):
            is_said = any(each.has(Cue.TEXT) for each in self._description.sentences)
            yield 0.4 if is_said else UNSTATED + 1, Stanza(self._columns(self._named(1)[1]), is_text=True)

    def _is_square(self, length: str) -> bool:
        return length in self._times

    def _named(self, width: int, lines: Lines = ()) -> tuple[float, list[Declared]]:
        """The likeliest names of so many single values."""
        is_counted = str(width) in self._counts
        for names in (self._fresh, self.names):
            known = {each.name: each for each in names} | {"": Declared("")}
            run = next((run for run in self._runs if len(run) == width and run[0].name in known), None)
            if names and run and (run[0].name == names[0].name or width > 1):
                return 0, [known.get(each.name, each) for each in run]
            if len(names) >= width:
                return 0 if is_counted or len(names) == width else 0.7, names[:width]
        numbers = [place for place in range(width) if lines and all(is_number(each[place]) for each in lines)]
        if len(self._fresh) == len(numbers) > 0:  # As in "a name and an integer n".
            named = dict(zip(numbers, self._fresh, strict=True))
            return 0.5, [named.get(place, Declared("")) for place in range(width)]
        cost = 0.5 if is_counted else 1.5 if self._description.sentences else UNSTATED
        is_whole = not self.names or not self._description.is_exact
        return cost + (not is_whole), [Declared("")] * width

    def _arrays(self, before: int, times: str, lines: Lines) -> Iterator[tuple[float, Stanza]]:
        """Single values, and then an array to the end of the line."""
        listed = [each for each in self.names if each.length]
        singles = [each for each in self.names if not each.length][:before]
        if len(singles) < before and not (singles and self._counts_values(singles[-1].name)):
            singles = []  # It is not known which of the values they name.
        head = [*[Declared("")] * (before - len(singles)), *singles]
        array = next(
            iter(listed or [each for each in self._fresh + self.names if each not in head]), Declared("")
        )
        *scalars, last = self._columns([*head, array])
        prices = (
            {}
            if before
            else {each: cost + 0.5 * (each == times) for each, cost in self._guessed_sizes().items()}
        )
        if not self.names and not self._counts and self._description.sentences:
            is_row = bool(times) and len({len(line) for line in lines}) == 1 and len(lines[0]) < 5
            prices = {each: cost - (0.4 if is_row else 1.9) for each, cost in prices.items()}
        prices |= {scalars[-1].name: 1.0} if scalars else {}
        if times != UNTIL_END and times and names_in(times) and not before:  # A triangle.
            is_said = any(one.whole == "i" for each in self._description.counts for one in each.symbols)
            prices |= dict.fromkeys((f"{INDEX} + 1", f"{times} - {INDEX}"), 0.3 if is_said else UNSTATED - 1)
        for length in self._formulas(self._description.counts, [each for each in scalars if each.spoken]):
            is_repeated = length == times and not self._is_square(length)
            if names_in(length):
                prices[length] = 1.0 if is_repeated or length in self._spent else 0
            elif length != "1" and not before:
                prices[length] = (
                    0 if listed else (0.4 if constant(length) > 4 else 1) + 2 * bool(self._fresh[1:])
                )
        for length, cost in prices.items():
            is_self_counted = bool(scalars) and length == scalars[-1].name
            nameless = (before - len(singles)) * (0.7 if is_self_counted else 2)
            yield cost + nameless + before / 4, Stanza((*scalars, last._replace(length=length)))

    def _as_shown(self, run: list[Declared]) -> tuple[LineItem, ...]:
        columns = list(self._columns(run))
        for place, each in enumerate(run):
            if each.length:
                if not (length := formula_of(each.length, [*self._scalars, *columns[:place]])):
                    return ()
                columns[place] = columns[place]._replace(length=length)
        return tuple(columns)

    def _variants(self, lines: Lines) -> Iterator[tuple[float, Stanza]]:
        widths = {line[0]: len(line) - 1 for line in lines}
        if (
            len(widths) > _MOST_TAGS
            or not all(map(_TAG.fullmatch, widths))
            or any(len(line) - 1 != widths[line[0]] for line in lines)
        ):
            return
        are_numbers = all(map(str.isdigit, widths))
        forms = {tag: run for tag, run in self._forms.items() if len(run) == widths.get(tag, len(run))}
        forms = {
            tag: run
            for tag, run in forms.items()
            if tag in widths or any(_is_like(tag, other) and other in forms for other in widths)
        }
        unknown = [tag for tag in widths if tag not in forms]
        if not forms and are_numbers and len(widths) == len(lines) > 2:
            return
        is_varied = len(set(widths.values())) > 1
        if len(forms) + len(unknown) < 2 or not (
            is_varied or (forms and (len(forms) > 1 or not are_numbers))
        ):
            return
        cost = (
            sum(0.5 * bool(widths[tag]) for tag in unknown) - 0.5
            if forms
            else UNSTATED + 1 - 2 * (len(lines) >= 2 * len(widths))
        )
        forms |= {tag: [Declared("")] * widths[tag] for tag in unknown}
        tags = sorted(forms)
        columns = iter(self._columns([each for tag in tags for each in forms[tag]]))
        spoken = [
            each.name
            for each in self.names
            if all(each.name != one.name for run in forms.values() for one in run)
        ]
        tag_column = LineItem(_first_free(_names_from("type"), self._taken), next(iter(spoken), ""))
        yield (
            cost,
            Stanza(
                (tag_column,), variants=tuple((tag, tuple(next(columns) for _ in forms[tag])) for tag in tags)
            ),
        )

    def _columns(self, named: Sequence[Declared]) -> tuple[LineItem, ...]:
        columns, taken = [], {*self._taken, *_TAKEN}
        names = cache(_names_from)  # Each goes on where it stopped: a line may hold many thousands.
        for each in named:
            stem = re.sub(r"\W", "", each.name, flags=re.ASCII).removeprefix(EVERY)[:20] or "value"
            stem = stem if stem.isidentifier() else "value"
            name = _first_free(names(stem), taken)
            taken.add(name)
            columns.append(LineItem(name, each.name, first=each.first))
        return tuple(columns)


def _names_from(stem: str) -> Iterator[str]:
    return (stem + f"_{number}" * (number > 1) for number in count(1))


def _first_free(names: Iterator[str], taken: set[str]) -> str:
    return next(name for name in names if name not in taken)


def _is_like(tag: str, other: str) -> bool:
    return all(
        test(tag) == test(other) for test in (str.isdigit, str.isupper, str.isalpha, lambda x: len(x) > 1)
    )
