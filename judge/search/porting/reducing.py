"""Shrinks what no schema describes: a program's arguments, and an input that is JSON."""

import time
from collections.abc import Iterator
from typing import Any

from judge.core.program import Program
from judge.sandbox.runner import Runner
from judge.schema.kinds.edits import windows
from judge.search.answers import Answers
from judge.search.corpus import Miss
from judge.search.plan import Plan
from judge.search.porting.leaves import Notation, input_of, is_leaf, nodes, tree_of, with_node
from judge.search.porting.sources import PATIENCE
from judge.search.tester import Tester
from judge.search.validity import objection


def reduced_job(
    runner: Runner, plan: Plan, port: Program, miss: Miss, notation: Notation, seconds: float
) -> Miss:
    """The smallest input that was found in the time on which the port fails in the same way."""
    tester, deadline = Tester(runner, plan, port), time.monotonic() + seconds
    answers = Answers(runner, plan, PATIENCE)
    has_gained = True
    while has_gained:
        has_gained, tree = False, tree_of(miss.given, notation)
        for smaller in _smaller_trees(tree, notation, has_schema=plan.has_read):
            given = input_of(smaller, notation, miss.given)
            if time.monotonic() > deadline:
                return miss
            if given in answers or objection(runner, plan, given, with_witnesses=False):
                continue
            found = (answer := answers.confirmed(given)) and tester.miss(given, answer, 2 * PATIENCE)
            is_alike = found and found.effects.exit_code == miss.effects.exit_code
            if found and is_alike and found.result.verdict is miss.result.verdict:
                miss, has_gained = found, True
                break
    return miss


def _smaller_trees(tree: dict[str, Any], notation: Notation, has_schema: bool) -> Iterator[dict[str, Any]]:
    """The boldest first. Lines that a schema describes are the shrinker's."""
    parts = [(path, node) for path, node in nodes(tree) if path and not (has_schema and path[0] == "stdin")]
    for path, node in sorted(parts, key=lambda part: is_leaf(part[1])):
        for smaller in _smaller(node):
            yield with_node(tree, path, smaller)


def _smaller(node: Any) -> Iterator[Any]:
    if isinstance(node, dict):
        yield from ({key: each for key, each in node.items() if key != gone} for gone in node)
    elif type(node) in (list, str):
        yield from (node[:start] + node[start + size :] for start, size in windows(len(node), len(node)))
    elif is_leaf(node):
        sign, size = (-1 if node < 0 else 1), int(abs(node))
        nearer = (0, 1, 2, 2**31, 2**53 + 1, *(size - (size >> bits) for bits in (1, 2, 4, 8)), size - 1)
        fraction = abs(node) - size
        yield from (sign * (each + fraction) for each in dict.fromkeys(nearer) if 0 <= each < size)
