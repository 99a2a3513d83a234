"""Draws a park of HDU 4528 as SVG: obstacles, people, lines of sight and the best route."""

import re

from reference.hdu4528.solution import best_route

INK, PAPER, WALL, ROUTE = "#1f2430", "#fbfaf7", "#4b5261", "#0a7d4b"
COLOURS = {"S": ROUTE, "D": "#1c62c9", "E": "#b9470b"}
DASHES = {"D": ".22 .14", "E": ".06 .12"}


def draw_park(rows: list[str], t: int) -> str:
    n, m = len(rows), len(rows[0])
    cell = max(5, min(56, 500 // max(n, m)))
    bold = max(1, 16 / cell)  # In a large park, people and lines are drawn larger than a cell.
    route = best_route([row.encode() for row in rows])
    if route is None:
        verdict = "no route sees both hiders"
    else:
        steps = len(route) - 1
        verdict = (
            f"best route: {steps} step{'s' * (steps != 1)}, "
            f"{'in time' if steps <= t else 'too late'} (t = {t})"
        )
    walls = "".join(
        f"M{run.start()} {r}h{len(run[0])}v1h-{len(run[0])}z"
        for r, row in enumerate(rows)
        for run in re.finditer("X+", row)
    )
    lattice = "".join(f"M0 {r}h{m}" for r in range(1, n)) + "".join(f"M{c} 0v{n}" for c in range(1, m))
    people = {who: (r, row.index(who)) for r, row in enumerate(rows) for who in "SDE" if who in row}
    shapes = [
        f'<rect width="{m}" height="{n}" fill="#fff" stroke="{WALL}" stroke-width="{1 / cell:.3f}"/>',
        f'<path d="{lattice}" stroke="#d5d3cc" stroke-width=".02"/>' if cell >= 10 else "",
        f'<path d="{walls}" fill="{WALL}"/>' if walls else "",
        *(_sight(rows, who, people[who], bold) for who in "DE"),
        _route(route, bold) if route and len(route) > 1 else "",
        *(_person(who, place, bold) for who, place in people.items()),
    ]
    captions = [f"{verdict.capitalize()}.", "Dashes see D, and dots see E."]
    if route and len(route) > 1:
        captions.insert(1, "The solid line is the route from S.")
    lines = "".join(
        f'<text x="12" y="{n * cell + 34 + 17 * index}">{words}</text>'
        for index, words in enumerate(captions)
    )
    width, height = max(m * cell + 24, 290), n * cell + 30 + 17 * len(captions)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'font-family="sans-serif"><title>A park of {n} by {m} cells; {verdict}</title>'
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>'
        f'<g transform="translate({(width - m * cell) // 2} 12) scale({cell})">{"".join(shapes)}</g>'
        f'<g font-size="12" fill="{INK}">{lines}</g></svg>'
    )


def _sight(rows: list[str], who: str, place: tuple[int, int], bold: float) -> str:
    (r, c), rays = place, ""
    for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        reach, y, x = 0, r + dr, c + dc
        while 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] in ".S":
            reach, y, x = reach + 1, y + dr, x + dc
        if reach:
            rays += f"M{c + 0.5} {r + 0.5}l{dc * (reach + 0.4):g} {dr * (reach + 0.4):g}"
    dashes = " ".join(f"{float(part) * bold * 1.5:.2f}" for part in DASHES[who].split())
    return (
        f'<path d="{rays}" stroke="{COLOURS[who]}" stroke-width="{0.07 * bold:.2f}" '
        f'stroke-dasharray="{dashes}"/>'
    )


def _route(route: list[tuple[int, int]], bold: float) -> str:
    # A route that retraces its steps drifts across the cells, so that both ways stay visible.
    spread = 0.36 * (len(set(route)) < len(route))
    drifts = [0.5 + spread * (index / (len(route) - 1) - 0.5) for index in range(len(route))]
    points = [f"{c + drift:.2f},{r + drift:.2f}" for (r, c), drift in zip(route, drifts, strict=True)]
    x, y = points[-1].split(",")
    return (
        f'<polyline points="{" ".join(points)}" fill="none" stroke="{ROUTE}" stroke-width="{0.1 * bold:.2f}" '
        f'stroke-linejoin="round"/><circle cx="{x}" cy="{y}" r="{0.15 * bold:.2f}" fill="{ROUTE}"/>'
    )


def _person(who: str, place: tuple[int, int], bold: float) -> str:
    y, x = place[0] + 0.5, place[1] + 0.5
    return (
        f'<g transform="translate({x} {y}) scale({bold / 100:.4f})"><circle r="38" fill="{COLOURS[who]}"/>'
        f'<text y="18" font-size="50" font-weight="bold" text-anchor="middle" fill="#fff">{who}</text></g>'
    )
