"""HDU 4528: how a park is read, made and drawn.

Most generators take `slack`, and set t to the true distance plus that: -1 is just too late, 0 just in time.
"""

from collections.abc import Callable
from typing import NamedTuple

from generators.hdu4528_drawing import draw_park
from judge import Reader, Rng
from reference.hdu4528.solution import fewest_steps

MOST = 100
Grid = list[list[str]]
Cell = tuple[int, int]
MOVES = ((-1, 0), (1, 0), (0, -1), (0, 1))


class Case(NamedTuple):
    rows: list[str]
    t: int


def read(r: Reader) -> Case:
    n, m, t = r.ints(n=(3, MOST), m=(3, MOST), t=(0, MOST))
    rows = r.grid("the park", n, m, ".XSDE")
    cells = "".join(rows)
    for person in "SDE":
        r.require(0 <= cells.find(person) == cells.rfind(person), f"{person} appears exactly once")
    return Case(rows, t)


def draw(case: Case) -> str:
    return draw_park(case.rows, case.t)


def random_park(rng: Rng, n: int, m: int, walls: float = 0.2, slack: int = 0) -> str:
    """Scattered obstacles. With n or m at 3, these are the thin grids."""
    grid = [["X" if rng.random() < walls else "." for _ in range(m)] for _ in range(n)]
    return _solvable(rng, grid, slack, lambda: _anywhere(rng, grid))


def any_park(rng: Rng, n: int, m: int, walls: float = 0.3, t: int = MOST) -> str:
    """With no care for whether the hiders can be found."""
    grid = [["X" if rng.random() < walls else "." for _ in range(m)] for _ in range(n)]
    return _written(_peopled(grid, _anywhere(rng, grid)), t)


def open_field(rng: Rng, n: int, m: int, slack: int = 0) -> str:
    grid = _filled(n, m, ".")
    return _solvable(rng, grid, slack, lambda: _anywhere(rng, grid))


def maze(rng: Rng, n: int, m: int, gaps: float = 0.1, slack: int = 0) -> str:
    """A depth-first maze; `gaps` knocks through walls, which makes loops."""
    grid, trail = _filled(n, m, "X"), [(0, 0)]
    grid[0][0] = "."
    while trail:
        r, c = trail[-1]
        ways = [(dr, dc) for dr, dc in MOVES if _holds(grid, r + 2 * dr, c + 2 * dc, "X")]
        if not ways:
            trail.pop()
            continue
        dr, dc = rng.choice(ways)
        grid[r + dr][c + dc] = grid[r + 2 * dr][c + 2 * dc] = "."
        trail.append((r + 2 * dr, c + 2 * dc))
    for _ in range(int(gaps * n * m)):
        grid[rng.randrange(n)][rng.randrange(m)] = "."
    return _solvable(rng, grid, slack, lambda: _anywhere(rng, grid))


def spiral(rng: Rng, n: int, m: int, slack: int = 0) -> str:
    grid, path, (dr, dc) = _filled(n, m, "X"), [(0, 0)], (0, 1)
    grid[0][0], turns = ".", 0
    while turns < 2:
        r, c = path[-1][0] + dr, path[-1][1] + dc
        if _holds(grid, r, c, "X") and not _holds(grid, r + dr, c + dc, "."):
            grid[r][c], turns = ".", 0
            path.append((r, c))
        else:
            dr, dc, turns = dc, -dr, turns + 1
    return _solvable(rng, grid, slack, lambda: _along(rng, path))


def corridor(rng: Rng, n: int, m: int, slack: int = 0) -> str:
    """One corridor that winds to and fro."""
    grid, path = _winding(n, m)
    return _solvable(rng, grid, slack, lambda: _along(rng, path))


def detour(rng: Rng, n: int, m: int, slack: int = 0) -> str:
    """The seeker starts between the hiders in a corridor, so he must retrace his steps."""
    grid, path = _winding(n, m)

    def between() -> list[Cell]:
        first, middle, last = sorted(_along(rng, path), key=path.index)
        return [middle, *rng.sample([first, last], 2)]

    return _solvable(rng, grid, slack, between)


def walled_in(rng: Rng, n: int, m: int, room: int = 0, t: int = MOST) -> str:
    """One hider is in a closed room. The other stands near the seeker, in the middle."""
    grid = _filled(n, m, ".")
    room = min(room, n - 3, m - 3)
    for index in range(room + 2):
        grid[room + 1][index] = grid[index][room + 1] = "X"
    outside = [(r, c) for r in range(n) for c in range(m) if max(r, c) > room + 1] if n * m < 200 else None
    middle = outside or [(n // 2 + r, m // 2 + c) for r in range(-1, 2) for c in range(-1, 2)]
    free = [(r, c) for r, c in middle if max(r, c) > room + 1] or [(n - 1, m - 1), (n - 1, m - 2)]
    seeker, near = rng.sample(free, 2)
    hiders = rng.sample([near, (rng.randint(0, room), rng.randint(0, room))], 2)
    return _written(_turned(rng, _peopled(grid, [seeker, *hiders])), t)


def blocked_view(rng: Rng, n: int, m: int, walls: float = 0.1, slack: int = 0) -> str:
    """All three stand in one row, in any order, so that people and obstacles get in the way."""
    grid = [["X" if rng.random() < walls else "." for _ in range(m)] for _ in range(n)]
    row = rng.randrange(n)
    return _solvable(rng, grid, slack, lambda: [(row, c) for c in rng.sample(range(m), 3)])


def longest_view(rng: Rng, n: int, slack: int = 0) -> str:
    """A hider is seen only along a whole side, from its far end: walking nearer would take too long."""
    grid, row = _filled(n, MOST, "X"), rng.choice((0, n - 1))
    grid[row] = ["."] * MOST
    for r in range(n):
        grid[r][0] = "."
    far, near = (row, MOST - 1), (n - 1 - row, 0)
    seeker = (abs(row - rng.randint(0, n - 2)), 0)
    return _timed(_turned(rng, _peopled(grid, [seeker, *rng.sample([far, near], 2)])), slack)


def along_the_edge(rng: Rng, n: int, m: int, slack: int = 0) -> str:
    """Only the outermost cells are open, and the route turns a corner."""
    grid = [["." if r in (0, n - 1) or c in (0, m - 1) else "X" for c in range(m)] for r in range(n)]
    ring = [(n - 1, c) for c in range(m)] + [(r, m - 1) for r in reversed(range(n - 1))]
    return _solvable(rng, grid, slack, lambda: _along(rng, ring))


def exact_distance(rng: Rng, steps: int, t: int = MOST, width: int = 5) -> str:
    """The true distance is `steps`, wherever that lies from t. `width` is from 4 to 7."""
    grid, path = _winding(MOST, width)
    corner = next(i for i in range(steps + width, len(path)) if path[i][0] % 4 == 0 and path[i][1] == 0)
    # The corner cell is the first to see along its row; the other hider stands just behind the start.
    hiders = [path[corner + 2], path[corner - steps - 1]]
    return _written(_turned(rng, _peopled(grid, [path[corner - steps], *rng.sample(hiders, 2)])), t)


def most_states(rng: Rng, slack: int = 0) -> str:
    """An open field with a niche far off on either side, so that nearly every state is searched."""
    while True:
        grid, row, column = _filled(MOST, MOST, "."), rng.randint(48, 51), rng.randint(48, 51)
        hiders = []
        for sign in (-1, 1):
            r, c = row + sign * rng.randint(16, 17), column + sign * rng.randint(16, 17)
            # The hider is seen from (r, c) alone.
            grid[r][c - 1] = grid[r][c + 2] = grid[r - 1][c + 1] = grid[r + 1][c + 1] = "X"
            hiders.append((r, c + 1))
        grid = _peopled(grid, [(row, column), *rng.sample(hiders, 2)])
        if _distance(grid) >= MOST - 1:
            return _timed(_turned(rng, grid), slack)


def _filled(n: int, m: int, cell: str) -> Grid:
    return [[cell] * m for _ in range(n)]


def _holds(grid: Grid, r: int, c: int, cell: str) -> bool:
    return 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == cell


def _winding(n: int, m: int) -> tuple[Grid, list[Cell]]:
    grid, path = _filled(n, m, "X"), list[Cell]()
    for r in range(n):
        path += [(r, c) for c in (range(m), [m - 1], reversed(range(m)), [0])[r % 4]]
    for r, c in path:
        grid[r][c] = "."
    return grid, path


def _anywhere(rng: Rng, grid: Grid) -> list[Cell]:
    """Three cells of a window that is usually the whole park; in a large one, near enough for 100 steps."""
    n, m = len(grid), len(grid[0])
    height, width = (min(side, rng.choice((15, 40, MOST, MOST))) for side in (n, m))
    top, left = (rng.choice((0, spare, rng.randint(0, spare))) for spare in (n - height, m - width))
    return [(top + cell // width, left + cell % width) for cell in rng.sample(range(height * width), 3)]


def _along(rng: Rng, path: list[Cell]) -> list[Cell]:
    span = min(len(path), rng.choice((30, 100, 200)))
    start = rng.randint(0, len(path) - span)
    return rng.sample(path[start : start + span], 3)


def _peopled(grid: Grid, cells: list[Cell]) -> Grid:
    grid = [list(row) for row in grid]
    for person, (r, c) in zip("SDE", cells, strict=True):
        grid[r][c] = person
    return grid


def _turned(rng: Rng, grid: Grid) -> Grid:
    """One of the eight reflections and turns, so that no direction is favoured."""
    grid = grid[::-1] if rng.chance(0.5) else grid
    grid = [row[::-1] for row in grid] if rng.chance(0.5) else grid
    return [list(column) for column in zip(*grid, strict=True)] if rng.chance(0.5) else grid


def _distance(grid: Grid) -> int:
    return fewest_steps(["".join(row).encode() for row in grid], MOST)


def _solvable(rng: Rng, grid: Grid, slack: int, place: Callable[[], list[Cell]]) -> str:
    """Places the three until the hiders can be found in time, though not for ever."""
    for _ in range(12):
        park = _peopled(grid, place())
        if _distance(park) >= max(0, -slack):
            break
    return _timed(_turned(rng, park), slack)


def _timed(grid: Grid, slack: int) -> str:
    distance = _distance(grid)
    return _written(grid, MOST if distance < 0 else min(MOST, max(0, distance + slack)))


def _written(grid: Grid, t: int) -> str:
    return f"{len(grid)} {len(grid[0])} {t}\n" + "".join("".join(row) + "\n" for row in grid)
