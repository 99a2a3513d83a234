"""The loop's extension points: objectives, feedback and sources."""

import os
from dataclasses import replace
from pathlib import Path

import pytest
from search.extensions import Doubled, Everything
from search.sums import READ, RIGHT, WRONG
from support import write

import judge
from judge.commands.loading import load_problem
from judge.core.sandbox import SandboxMode
from judge.programs.snapshot import load_program
from judge.search.loop import SearchLoop
from judge.search.planning import plan_for

pytestmark = pytest.mark.slow


@pytest.fixture
def search(monkeypatch, own_processes):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent.parent), prepend=os.pathsep)

    def run(sources, jobs=1, objective=None, reference=None, more=(), cases=150):
        problem = load_problem(None, {"read": write("format.py", READ)})
        load = lambda name, text: load_program(write(name, text), problem.languages)  # noqa: E731
        programs = [load(f"{index}.py", text) for index, text in enumerate(sources)]
        with judge.Workers(jobs) as workers, workers.executor(SandboxMode.AUTO) as executor:
            plan = plan_for(executor, problem)
            plan = replace(plan, reference=reference and load("r.py", reference), sources=plan.sources + more)
            return SearchLoop(executor, plan, programs, objective=objective).run(cases=cases)

    return run


def test_with_no_reference_a_crash_at_the_bounds_is_found_in_the_fourth_round(search):
    corpus = search([WRONG, "assert int(input()) < 3000"], cases=73)
    assert list(corpus.misses) == [1] and corpus.misses[1].result.verdict == "RE"
    assert (corpus.rounds, corpus.totals.compared, corpus.entries) == (4, 0, [])


def test_programs_that_stay_are_marked_on_every_input_that_is_kept(search):
    corpus = search([RIGHT, WRONG], objective=Everything(), reference=RIGHT, cases=60)
    verdicts = [[mark.verdict for mark in entry.marks.values()] for entry in corpus.entries]
    assert verdicts.count(["AC", "WA"]) > 1 and ["AC", "AC"] in verdicts and len(verdicts) < 20
    assert corpus.compared == {0: 60, 1: 60}


def test_a_search_that_feeds_on_its_corpus_repeats_whatever_the_workers(search):
    one, three = (search([RIGHT, WRONG], jobs, Everything(), more=(Doubled(),)) for jobs in (1, 3))
    assert [each.given for each in one.entries] == [each.given for each in three.entries]
    assert "doubled" in [each.given.origin for each in one.entries]
    assert one.totals.range == three.totals.range and one.totals.cases == three.totals.cases == 150
