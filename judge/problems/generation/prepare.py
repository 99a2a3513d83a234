"""From a problem to its tests: cached by content, made on all cores, and checked against the hashes."""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import judge
from judge.core import store
from judge.core.case_sets import CaseSet
from judge.core.errors import DriftError, ProblemError, UsageError, did_you_mean
from judge.core.problem import Group, Problem, Test
from judge.core.progress import OnProgress, ignore_progress
from judge.core.scoring import Aggregate
from judge.problems.generation import hashes
from judge.problems.generation.caching import FileRequest, Product, made_once
from judge.problems.hiding import REGRESSIONS
from judge.problems.scoring_tree import scoring_tree
from judge.programs.recognise import listing
from judge.programs.toolchain import tool_names
from judge.workers.executor import Executor


def prepare(
    executor: Executor,
    problem: Problem,
    sets: Sequence[str] = (),
    progress: OnProgress = ignore_progress,
    tolerant: bool = False,
    update_hashes: bool = False,
) -> Problem:
    """The problem with its tests made, or only those of the named `sets`."""
    # Each part is imported only for a problem that has it, since every start would pay.
    if problem.tests or not problem.workspace:
        root = _only(problem.tests, sets)
        if problem.reference and not all(test.has_answer for test in root):
            from judge.problems.generation.commands import with_made_tests

            root = with_made_tests(executor, problem, root, progress)
        if problem.rules.schema.source:
            from judge.problems.generation.framing_guess import with_guessed_framing

            problem = with_guessed_framing(executor, problem)
        return replace(problem, tests=root)
    from judge.problems.workspace.regressions import regression_scoring, regression_tests, require_writable

    kept = regression_tests(problem)
    _check_names(sets, list(dict.fromkeys([*(each.name for each in problem.case_sets), *kept])))
    chosen = [each for each in problem.case_sets if not sets or each.name in sets]
    if update_hashes:
        require_writable(problem, "--update-hashes")
    made, contradictions = _make(executor, problem, chosen, progress)
    if contradictions and not tolerant:
        raise ProblemError("\n".join(contradictions[:10]))
    if update_hashes:
        hashes.write_hashes(problem, made)
    edited, drifted = hashes.compare_hashes(problem, made)
    advice = f"if that is intended, run `judge generate {problem.id} --update-hashes`"
    faults = contradictions
    if drifted:
        faults.append(f"{problem.folder}/hashes.json: {listing(drifted, 3)} changed; {advice}")
        if not tolerant:
            raise DriftError(faults[-1])
    parts = [(each.name, each.scoring, made[each.name] + kept.get(each.name, [])) for each in chosen]
    if REGRESSIONS in kept and (not sets or REGRESSIONS in sets):
        parts.append((REGRESSIONS, regression_scoring(problem.case_sets), kept[REGRESSIONS]))
    if not parts:
        raise UsageError(f"{problem.folder}: there are no case sets; add one, such as sample.yaml")
    if sets and not any(scoring.points for _, scoring, _ in parts):  # Out of 100 rather than out of 0.
        parts = [(name, replace(scoring, points=None), tests) for name, scoring, tests in parts]
    warnings = (f"hashes.json does not match the edited {', '.join(edited)}; {advice}",) if edited else ()
    return replace(
        problem,
        tests=scoring_tree(parts),
        warnings=problem.warnings + warnings,
        faults=tuple(faults),
        edited=tuple(edited),
    )


def _make(
    executor: Executor, problem: Problem, sets: Sequence[CaseSet], progress: OnProgress
) -> tuple[dict[str, list[Test]], list[str]]:
    """The tests of each set, and where the reference contradicts an `expected` answer."""
    assert problem.reference
    rules, reference = problem.rules, problem.reference
    code = (rules.schema.source.module, rules.schema.source.files) if rules.schema.source else None
    answering = (rules.header, rules.input_file, rules.output_file, rules.checker.interactive)
    tools = (judge.__version__, _toolchain_stamp(problem))
    shared = store.key_of(
        tools, code, reference.digest, rules.schema.framing, answering, rules.checker.comparison
    )
    recipes = [(each, recipe) for each in sets for recipe in each.recipes]
    work = [
        FileRequest(
            Path(each.path).name,
            store.key_of(shared, each.path, recipe),
            (rules, reference, recipe, each.path),
        )
        for each, recipe in recipes
    ]
    made, contradictions = {each.name: list[Test]() for each in sets}, []
    for (each, _), (files, faults) in zip(
        recipes, made_once(executor, _recipe_job, work, progress), strict=True
    ):
        contradictions += faults
        for given, answer in zip(files[::2], files[1::2], strict=True):
            made[each.name].append(Test(f"{each.name}/{len(made[each.name]) + 1}", given, answer))
    return made, contradictions


def _recipe_job(*args: Any) -> Product:
    from judge.problems.generation.recipes import make_job  # Slow to load, and most runs find the cache full.

    return make_job(*args)


def _toolchain_stamp(problem: Problem) -> list[object]:
    """Changes when the reference's or a generator's tools do, and costs no process to find out."""
    programs = [
        problem.reference,
        *(e.program for s in problem.case_sets for r in s.recipes for e in r.entries),
    ]
    names = sorted({name for program in programs if program for name in tool_names(program.language)})
    tools = [Path(tool).resolve() for tool in map(shutil.which, names) if tool]
    return [sys.version, *((str(tool), tool.stat().st_mtime_ns) for tool in tools)]


def _check_names(wanted: Sequence[str], known: Sequence[str]) -> None:
    for name in wanted:
        if name not in known:
            raise UsageError(f"unknown case set '{name}'{did_you_mean(name, known)}")


def _only(root: Group, sets: Sequence[str]) -> Group:
    def pruned(group: Group) -> Group:
        if group.name in sets:
            return group
        inner = (pruned(member) for member in group.members if isinstance(member, Group))
        members = tuple(member for member in inner if member.members)
        counted = [member for member in members if member.counted]
        if not counted:  # Only the sample was chosen: it is all that there is to judge by.
            counted = [replace(member, counted=True) for member in members]
            members = tuple(counted)
        points = [member.points for member in counted]
        is_sum = group.aggregate is Aggregate.SUM and None not in points
        return replace(
            group, members=members, points=round(sum(p or 0 for p in points), 6) if is_sum else group.points
        )

    _check_names(sets, root.names())
    return pruned(root) if sets else root
