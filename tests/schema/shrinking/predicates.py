"""Runs the shrinker with a Python function in place of programs."""

from judge.core.schema import Framing
from judge.schema import framing
from judge.schema.shrinking.descent import Descent
from judge.schema.shrinking.passes import FINE, ROUGH, run_pass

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


def descend(descent, passes=ROUGH + FINE):
    before = None
    while before != descent.order:
        before = descent.order
        for each in passes:
            run_pass(descent, each)
    return framing.join(descent.current, descent.syntax.framing)


def shrunk(read, text, fails, layout=SINGLE, preamble=None):
    """Every input on the way must be valid as text."""
    syntax = framing.Syntax(layout, read, preamble)
    judge = Predicate(lambda cases: fails(framing.split(framing.join(cases, layout), *syntax)))
    return descend(Descent(framing.split(text, *syntax), syntax, judge))
