"""Grids of characters."""

from judge.core.rng import Rng
from judge.shapes.common import check_shape

GRID_SHAPES = ("random", "open", "sparse", "dense", "maze", "snake", "stripes", "chequered")
_Walls = list[list[bool]]


def grid(
    rng: Rng,
    rows: int,
    columns: int,
    alphabet: str = ".#",
    shape: str = "random",
    *,
    once: str = "",
    border: str = "",
) -> list[str]:
    """The first character of `alphabet` is the floor, and the others are walls.

    Each character of `once` takes one cell, of floor if there is room. `border` fills the outer cells.
    """
    check_shape(shape, GRID_SHAPES)
    if border:
        inside = grid(rng, max(0, rows - 2), max(0, columns - 2), alphabet, shape, once=once)
        middle = [(border + row + border)[:columns] for row in inside]
        return [border * columns, *middle, border * columns][:rows]
    common = [letter for letter in alphabet if letter not in once]
    if len(once) > rows * columns or (not common and len(once) < rows * columns):
        raise ValueError(f"a grid of {rows} by {columns} cannot hold each of '{once}' just once")
    floor, *walls = common or [" "]
    walls = walls or [floor]
    plan = _walls(rng, rows, columns, shape, 1 - 1 / max(1, len(common)))
    cells = [rng.choice(walls) if is_wall else floor for row in plan for is_wall in row]
    free = [index for index, cell in enumerate(cells) if cell == floor] if once else []
    places = free if len(free) >= len(once) else list(range(len(cells)))
    picked = rng.sample(places, len(once))
    if len(once) == 2 and rng.chance(0.3):
        picked = [places[0], places[-1]]
    for letter, index in zip(once, picked, strict=True):
        cells[index] = letter
    return ["".join(cells[row * columns : (row + 1) * columns]) for row in range(rows)]


def _walls(rng: Rng, rows: int, columns: int, shape: str, even_share: float) -> _Walls:
    if shape == "maze":
        return _maze(rng, rows, columns)
    share = {"random": even_share, "open": 0.0, "sparse": 0.15, "dense": 0.8}.get(shape)
    if share is not None:
        return [[rng.random() < share for _ in range(columns)] for _ in range(rows)]
    if shape == "chequered":
        return [[(row + column) % 2 == 1 for column in range(columns)] for row in range(rows)]
    if shape == "stripes":
        across = rng.chance(0.5)
        return [[(row if across else column) % 2 == 1 for column in range(columns)] for row in range(rows)]
    gaps = {1: columns - 1, 3: 0}
    return [[row % 2 == 1 and column != gaps[row % 4] for column in range(columns)] for row in range(rows)]


def _maze(rng: Rng, rows: int, columns: int) -> _Walls:
    walls = [[row + column > 0 for column in range(columns)] for row in range(rows)]
    trail = [(0, 0)] if rows and columns else []
    while trail:
        row, column = trail[-1]
        steps = ((row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2))
        if ways := [(r, c) for r, c in steps if 0 <= r < rows and 0 <= c < columns and walls[r][c]]:
            r, c = rng.choice(ways)
            walls[r][c] = walls[(row + r) // 2][(column + c) // 2] = False
            trail.append((r, c))
        else:
            trail.pop()
    # With an even side the last row or column is left out, so open its end of the maze.
    if rows and columns:
        walls[-1][-1] = walls[-1][(columns - 1) // 2 * 2] = False
    return walls
