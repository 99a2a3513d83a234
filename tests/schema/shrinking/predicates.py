"""Runs the shrinker with a Python function in place of programs."""

from judge.core.schema import Framing
from judge.schema import framing
from judge.schema.shrinking.passes import FINE, ROUGH, run_pass
from judge.schema.shrinking.reduction import Reduction

SINGLE = Framing()


class Predicate:
    shares_runs = False

    def __init__(self, fails):
        self.fails, self.runs = fails, 0

    def check_time(self):
        assert self.runs < 20_000

    def first_failing(self, options):
        for option in options:
            self.runs += 1
            if self.fails(option):
                return option
        return None


def descend(reduction, passes=ROUGH + FINE):
    before = None
    while before != reduction.order:
        before = reduction.order
        for each in passes:
            run_pass(reduction, each)
    return framing.join(reduction.current, reduction.syntax.framing)


def shrunk(read, text, fails, layout=SINGLE, preamble=None):
    """Every input on the way must be valid as text."""
    syntax = framing.Syntax(layout, read, preamble)
    judge = Predicate(lambda cases: fails(framing.split(framing.join(cases, layout), *syntax)))
    return descend(Reduction(framing.split(text, *syntax), syntax, judge))
