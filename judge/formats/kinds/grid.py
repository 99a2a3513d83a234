from collections.abc import Iterator
from dataclasses import dataclass

from judge.formats.kinds.base import Kind, Reached
from judge.formats.kinds.edits import Cut, letter_ranks, plainer, stirred
from judge.formats.kinds.word import check_letters
from judge.formats.scanner import Scanner
from judge.rng import Rng


@dataclass
class Grid(Kind[list[str]]):
    name: str
    rows: int
    columns: int
    alphabet: str
    is_block = True

    def parse(self, scanner: Scanner) -> list[str]:
        lines = scanner.lines[scanner.line : scanner.line + self.rows]
        if len(lines) == self.rows and self._is_sound(lines):
            scanner.line += self.rows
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
        missed_length = "" if len(row) == self.columns else str(self.columns)
        check_letters(f"row {number} of {self.name}", row, self.alphabet, missed_length)

    def check(self, value: list[str]) -> None:
        for number, row in enumerate(() if self._is_sound(value) else value, 1):
            self._check_row(number, row)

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

    def size(self, value: list[str]) -> int:
        return sum(map(len, value))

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
