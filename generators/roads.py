"""Longest Trip: a tree of towns, whose roads have lengths."""

from judge import Reader


def read(r: Reader) -> None:
    n = r.integer("n", 2, 100_000)
    r.tree("roads", n, weight=(1, 10**9))
