"""The rules of a graph whose edges no one field can read. `u` and `v` name an edge's ends, in a loop."""

from judge.core.schema import Formula, Origin, Rule, Unique
from judge.schema.parts.formulas import EVERY


def connected(u: str, v: str, vertices: str, is_tree: bool, origin: Origin) -> Rule:
    message = "the edges form a tree" if is_tree else "the edges connect all the vertices"
    return Rule(Formula(f"joins({EVERY}{u}, {EVERY}{v}) == {vertices} - 1", origin), message)


def acyclic(u: str, v: str, is_directed: bool, origin: Origin) -> Rule:
    if is_directed:
        return Rule(
            Formula(f"is_acyclic({EVERY}{u}, {EVERY}{v})", origin), "the edges form no directed cycle"
        )
    return Rule(
        Formula(f"joins({EVERY}{u}, {EVERY}{v}) == len({EVERY}{u})", origin), "the edges form no cycle"
    )


def unrepeated(u: str, v: str, origin: Origin, rounds: tuple[str, ...] = ()) -> Unique:
    """In either order. `rounds` are those of the loops around, each of which has a graph of its own."""
    key = ", ".join((*rounds, f"min({u}, {v})", f"max({u}, {v})"))
    return Unique(f"{{{u}, {v}}}", Formula(f"({key})", origin))
