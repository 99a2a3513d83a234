"""HDU 4528, Hide and Seek: breadth-first search over (cell, seen D, seen E), a whole layer at a time.

A set of cells is one big integer with a bit for each cell, so two shifts move all of them a step.
Rows are joined with obstacles between them, so nothing steps from one row's end to the next row.
The width is made odd, so every step goes from an even cell to an odd one or back. A layer therefore
holds cells of one parity only, and cell c takes bit c // 2: the integers are half as long.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator

WALKABLE = bytes.maketrans(b".SXDE", b"11000")


class Park:
    """Each list holds the even cells, then the odd ones."""

    def __init__(self, rows: list[bytes]) -> None:
        border = b"XX" if len(rows[0]) % 2 else b"X"
        cells = border.join(rows)
        self.width = len(rows[0]) + len(border)
        self.walkable = cells.translate(WALKABLE)
        last = len(cells) - 1  # int() reads the highest bit first.
        self.ground = [int(self.walkable[last - (last + parity) % 2 :: -2], 2) for parity in (0, 1)]
        self.start = cells.index(b"S")
        self.sees_d = self.sight(cells.index(b"D"))
        self.sees_e = self.sight(cells.index(b"E"))

    def sight(self, hider: int) -> list[int]:
        """The cells from which a hider is seen: four rays, each up to an obstacle or the other hider."""
        cells = [0, 0]
        for stride in (1, self.width):
            line, place = self.walkable[hider % stride :: stride], hider // stride
            before = place - len(line[:place].rstrip(b"1"))
            after = len(line[place + 1 :]) - len(line[place + 1 :].lstrip(b"1"))
            seen = range(hider - stride * before, hider + stride * after + 1, stride)
            for alternate in filter(None, (seen[::2], seen[1::2])):
                evenly_spaced = ((1 << stride * len(alternate)) - 1) // ((1 << stride) - 1)
                cells[alternate[0] % 2] |= evenly_spaced << alternate[0] // 2
        return [each & ground for each, ground in zip(cells, self.ground, strict=True)]

    def step(self, cells: int, parity: int) -> int:
        """The neighbours of cells of one parity: a copy moved diagonally down, then both moved up."""
        down = self.width // 2 + parity
        doubled = cells | cells << down
        return (doubled | doubled >> self.width - down) & self.ground[1 - parity]

    def layers(self) -> Iterator[tuple[int, int, int, int]]:
        """For 0, 1, 2 ... steps: where he can be at all, having seen D, having seen E, having seen both."""
        anywhere, saw_d, saw_e, parity = 1 << self.start // 2, 0, 0, self.start % 2
        previous = before_that = None
        step, can_be_found = self.step, any(self.sees_d) and any(self.sees_e)
        while can_be_found:
            sees_d, sees_e = self.sees_d[parity], self.sees_e[parity]
            saw_d |= anywhere & sees_d
            saw_e |= anywhere & sees_e
            layer = anywhere, saw_d, saw_e, saw_d & sees_e | saw_e & sees_d
            # He can always step back and forth, so once a layer equals the one two before, nothing new comes.
            if layer == before_that:
                return
            yield layer
            previous, before_that = layer, previous
            anywhere, saw_d, saw_e = step(anywhere, parity), step(saw_d, parity), step(saw_e, parity)
            parity = 1 - parity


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
    # Walk back from the end among the cells where he has seen the first hider, up to where he saw it.
    parity = (park.start + len(history) - 1) % 2
    which, sight = 1, park.sees_d
    if not (options := history[-1][1] & park.sees_e[parity]):
        which, sight, options = 2, park.sees_e, history[-1][3]
    route = []
    for layer in reversed(history):
        options &= layer[which]
        cell = options & -options
        route.append(divmod(2 * (cell.bit_length() - 1) + parity, park.width))
        which = 0 if cell & sight[parity] else which
        options, parity = park.step(cell, parity), 1 - parity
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
