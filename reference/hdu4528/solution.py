"""HDU 4528, Hide and Seek: breadth-first search over (cell, seen D, seen E), a whole layer at a time.

A set of cells is one big integer with a bit for each cell, so a few shifts move all of them a step.
Rows are joined with an obstacle between them, so nothing steps from one row's end to the next row.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator

WALKABLE = bytes.maketrans(b".SXDE", b"11000")


class Park:
    def __init__(self, rows: list[bytes]) -> None:
        self.width = len(rows[0]) + 1
        cells = b"X".join(rows)
        self.walkable = cells.translate(WALKABLE)
        self.ground = int(self.walkable[::-1], 2)
        self.start = 1 << cells.index(b"S")
        self.sees_d = self.sight(cells.index(b"D"))
        self.sees_e = self.sight(cells.index(b"E"))

    def sight(self, hider: int) -> int:
        """The cells from which a hider is seen: four rays, each up to an obstacle or the other hider."""
        cells = 0
        for stride in (1, self.width):
            line, place = self.walkable[hider % stride :: stride], hider // stride
            before = place - len(line[:place].rstrip(b"1"))
            after = len(line[place + 1 :]) - len(line[place + 1 :].lstrip(b"1"))
            evenly_spaced = ((1 << stride * (before + 1 + after)) - 1) // ((1 << stride) - 1)
            cells |= evenly_spaced << (hider - stride * before)
        return cells & self.ground

    def step(self, cells: int) -> int:
        # A copy one step down and right, then both moved up or left, gives all four neighbours.
        doubled = cells | cells << (self.width + 1)
        return (doubled >> self.width | doubled >> 1) & self.ground

    def layers(self) -> Iterator[tuple[int, int, int, int]]:
        """For 0, 1, 2 ... steps: where he can be at all, having seen D, having seen E, and having seen both."""
        anywhere, saw_d, saw_e = self.start, 0, 0
        previous = before_that = None
        # He can always step back and forth, so once a layer equals the one two before, nothing new comes.
        while self.sees_d and self.sees_e:
            saw_d |= anywhere & self.sees_d
            saw_e |= anywhere & self.sees_e
            layer = anywhere, saw_d, saw_e, saw_d & self.sees_e | saw_e & self.sees_d
            if layer == before_that:
                return
            yield layer
            previous, before_that = layer, previous
            anywhere, saw_d, saw_e = self.step(anywhere), self.step(saw_d), self.step(saw_e)


def fewest_steps(rows: list[bytes], limit: int) -> int:
    """The fewest steps after which he has seen both, or -1 if that is more than `limit`."""
    for steps, (_, _, _, saw_both) in enumerate(Park(rows).layers()):
        if saw_both:
            return steps
        if steps == limit:
            break
    return -1


def best_route(rows: list[bytes]) -> list[tuple[int, int]] | None:
    """The (row, column) of each cell on a shortest route, whatever the time limit; None if there is none."""
    park, history = Park(rows), []
    for layer in park.layers():
        history.append(layer)
        if layer[3]:
            break
    else:
        return None
    # Walk back from the end, among the cells where he has seen the first hider, until the one where he saw it.
    options = history[-1][3]
    which, sight = (1, park.sees_d) if options & history[-1][1] & park.sees_e else (2, park.sees_e)
    options &= park.sees_e if which == 1 else park.sees_d
    route = []
    for layer in reversed(history):
        options &= layer[which]
        cell = options & -options
        route.append(divmod(cell.bit_length() - 1, park.width))
        which = 0 if cell & sight else which
        options = park.step(cell)
    return route[::-1]


def main() -> None:
    words = sys.stdin.buffer.read().removeprefix(b"\xef\xbb\xbf").split()
    position, answers = 1, []
    for case in range(1, int(words[0]) + 1):
        n, _, t = map(int, words[position : position + 3])
        rows = words[position + 3 : position + 3 + n]
        position += 3 + n
        answers.append(f"Case {case}:\n{fewest_steps(rows, t)}\n")
    sys.stdout.write("".join(answers))


if __name__ == "__main__":
    main()
