from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import permutations, product
from typing import Self

from judge import shapes
from judge.core.rng import Rng
from judge.core.text import count
from judge.schema.kinds.base import Kind, Reached, require
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.edits import Cut, letter_ranks, plainer, stirred
from judge.schema.kinds.word import check_length, check_letters
from judge.schema.reading.scanner import Scanner


@dataclass
class Grid(Kind[list[str]]):
    rows: int
    columns: int
    alphabet: str
    once: str = ""
    border: str = ""
    _sound: list[str] | None = field(default=None, compare=False, repr=False)
    """The value whose rows `parse` has just checked."""
    is_block = True
    shapes = shapes.GRID_SHAPES

    def parse(self, scanner: Scanner) -> list[str]:
        lines = scanner.lines[scanner.line : scanner.line + self.rows]
        if len(lines) == self.rows and self._is_sound(lines):
            scanner.line += self.rows
            self._sound = lines
            return lines
        lines = []
        for number in range(1, self.rows + 1):
            row = scanner.take_line(f"row {number} of {self.name}")
            lines.append(scanner.lines[scanner.line - 1] if " " in self.alphabet else row)
            self._check_row(number, lines[-1])
        return lines

    def _is_sound(self, lines: list[str]) -> bool:
        """A quick test, which may pass over a sound grid."""
        strays = "".join(lines).encode("utf-8", "replace").translate(None, self.alphabet.encode())
        return set(map(len, lines)) <= {self.columns} and self.alphabet.isascii() and not strays

    def _check_row(self, number: int, row: str) -> None:
        check_length(f"row {number} of {self.name}", row, self.columns, self.columns)
        check_letters(f"row {number} of {self.name}", row, self.alphabet)

    def check(self, value: list[str]) -> None:
        for number, row in enumerate(() if value is self._sound or self._is_sound(value) else value, 1):
            self._check_row(number, row)
        for letter in self.once:
            times = sum(row.count(letter) for row in value)
            require(times == 1, f"{self.name} holds {letter!r} {count(times, 'time')}, but must hold it once")
        if self.border and value:
            outer = value[0] + value[-1] + "".join(row[:1] + row[-1:] for row in value)
            require(not outer.strip(self.border), f"every outer cell of {self.name} must be {self.border!r}")

    def write(self, value: list[str]) -> str:
        return "\n".join(value)

    def refit(self, value: list[str], cut: Cut) -> list[str]:
        lines = self._fewer(value, self.rows, cut)
        if not lines or len(lines[0]) == self.columns:
            return lines
        return _transposed(self._fewer(_transposed(lines), self.columns, cut))

    def _fewer(self, lines: list[str], length: int, cut: Cut) -> list[str]:
        kept, dropped, neighbour = cut.split(lines, length)
        if kept and dropped and cut.merge:
            whole = "".join(lines)
            rare = {letter for letter in self.alphabet[1:] if whole.count(letter) <= 2}
            columns = zip(kept[neighbour], *dropped, strict=True)
            kept[neighbour] = "".join(next((c for c in column if c in rare), column[0]) for column in columns)
        return kept

    def narrowed(self, low: float, high: float) -> Self:
        return self

    @property
    def least_size(self) -> int:
        return self.rows * self.columns

    def generate(self, style: Style) -> list[str]:
        rng, once = style.rng, self.once
        alphabet = "".join(
            sorted(self.alphabet, key=lambda letter: (letter != ".", letter not in " 0", letter not in "#X*"))
        )
        if (
            not once and len(alphabet) > 2 and rng.chance(0.5)
        ):  # Further letters often mark a start or a goal.
            marks = alphabet[2:6]
            once = marks if rng.chance(0.7) else "".join(rng.sample(marks, rng.randint(1, len(marks))))
            once = once[: self.least_size]
        return shapes.grid(rng, self.rows, self.columns, alphabet, style.shape, once=once, border=self.border)

    def every(self, menu: Menu) -> Iterator[list[str]]:
        if self.border and min(self.rows, self.columns) < 2:
            yield [self.border * self.columns] * self.rows
        elif self.border:
            wall = self.border * self.columns
            inside = replace(self, rows=self.rows - 2, columns=self.columns - 2, border="")
            yield from (
                [wall, *(self.border + row + self.border for row in each), wall]
                for each in inside.every(menu)
            )
        else:
            yield from self._every_unwalled(menu)

    def _every_unwalled(self, menu: Menu) -> Iterator[list[str]]:
        common = menu.letters("".join(letter for letter in self.alphabet if letter not in self.once))
        for rest in product(common, repeat=max(0, self.least_size - len(self.once))):
            for places in permutations(range(self.least_size), len(self.once)):
                cells = list(rest)
                for place, letter in sorted(zip(places, self.once, strict=True)):
                    cells.insert(place, letter)
                yield self._in_rows("".join(cells))

    def complexity(self, value: list[str]) -> float:
        return letter_ranks("".join(value), self.alphabet)

    def simpler(self, value: list[str]) -> Iterator[list[str]]:
        return map(self._in_rows, plainer("".join(value), self.alphabet))

    def disturbed(self, value: list[str], rng: Rng) -> list[str]:
        return self._in_rows(stirred("".join(value), self.alphabet, rng))

    def _in_rows(self, cells: str) -> list[str]:
        return [cells[row * self.columns : (row + 1) * self.columns] for row in range(self.rows)]

    def reached(self, value: list[str]) -> Reached:
        whole = "".join(value)
        return {(f"{self.name} holding '{letter}'", ""): (letter in whole, 0) for letter in self.alphabet}


def _transposed(lines: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*lines, strict=True)]
