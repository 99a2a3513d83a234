"""From a problem to its tests: cached by content, made on all cores, and checked against the hashes."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import judge
from judge.core import store
from judge.core.case_sets import CaseSet, Recipe
from judge.core.errors import DriftError, ProblemError, UsageError, WorkerDiedError, did_you_mean
from judge.core.input import File
from judge.core.problem import Group, Problem, Test
from judge.core.progress import OnProgress, Progress, ignore_progress
from judge.core.scoring import Aggregate, Scoring
from judge.problems.generation import hashes
from judge.problems.scoring_tree import scoring_tree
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
    if problem.tests or not (problem.case_sets or problem.workspace):
        root = _only(problem.tests, sets)
        if problem.reference and not all(test.has_answer for test in root):
            from judge.problems.generation.commands import with_made_tests

            root = with_made_tests(executor, problem, root, progress)
        if problem.rules.schema.source:
            from judge.problems.generation.framing_guess import with_guessed_framing

            problem = with_guessed_framing(executor, problem)
        return dataclasses.replace(problem, tests=root)
    from judge.problems.workspace.loader import REGRESSIONS
    from judge.problems.workspace.regressions import regression_tests, require_writable

    kept = regression_tests(problem)
    _check_names(sets, [each.name for each in problem.case_sets] + ([REGRESSIONS] if kept else []))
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
        more = f" and {len(drifted) - 3} more" if len(drifted) > 3 else ""
        faults.append(f"{problem.folder}/hashes.json: {', '.join(drifted[:3])}{more} changed; {advice}")
        if not tolerant:
            raise DriftError(faults[-1])
    parts = [(each.name, each.scoring, _stored_tests(made[each.name])) for each in chosen]
    if kept and (not sets or REGRESSIONS in sets):
        parts.append((REGRESSIONS, Scoring(), kept))
    if not parts:
        raise UsageError(f"{problem.folder}: there are no case sets; add one, such as sample.yaml")
    if sets and not any(scoring.points for _, scoring, _ in parts):  # Out of 100 rather than out of 0.
        parts = [(name, dataclasses.replace(scoring, points=None), tests) for name, scoring, tests in parts]
    warnings = (f"hashes.json does not match the edited {', '.join(edited)}; {advice}",) if edited else ()
    return dataclasses.replace(
        problem,
        tests=scoring_tree(parts),
        warnings=problem.warnings + warnings,
        faults=tuple(faults),
        edited=tuple(edited),
    )


def _stored_tests(made: hashes.Digests) -> Sequence[Test]:
    blobs = store.cache_folder("blobs")
    return [
        Test(name, File(f"{blobs}/{d['input']}"), File(f"{blobs}/{d['answer']}")) for name, d in made.items()
    ]


def _make(
    executor: Executor, problem: Problem, sets: Sequence[CaseSet], progress: OnProgress
) -> tuple[dict[str, dict[str, dict[str, str]]], list[str]]:
    assert problem.reference
    rules, reference = problem.rules, problem.reference
    code = (rules.schema.source.module, rules.schema.source.files) if rules.schema.source else None
    answering = (
        rules.header,
        rules.input_file,
        rules.output_file,
        rules.checker.interactive,
        rules.checker.comparison,
    )
    shared = store.key_of(
        judge.__version__, code, reference.content, rules.schema.framing, answering, _toolchain_stamp(problem)
    )
    work = [(each, recipe, _record_path(shared, each, recipe)) for each in sets for recipe in each.recipes]
    records = {path: _intact_record(path) for _, _, path in work}
    futures = {}
    for case_set, recipe, path in work:
        if records[path] is None:
            from judge.problems.generation.recipes import make_job

            futures[path] = executor.submit(make_job, rules, reference, recipe, case_set.path)
    made: dict[str, dict[str, dict[str, str]]] = {each.name: {} for each in sets}
    contradictions: list[str] = []
    for done, (case_set, _, path) in enumerate(work):
        if path in futures:
            progress(Progress("generating", done, len(work), "recipe", case_set.name))
            try:
                files, contradicted = futures.pop(path).result()
            except WorkerDiedError as error:
                raise ProblemError(f"{case_set.path}: while generating this set, {error}") from None
            digests = [
                {"input": store.put_blob(f.input).name, "answer": store.put_blob(f.answer).name}
                for f in files
            ]
            records[path] = {"files": digests, "contradictions": contradicted}
            store.write_record(path, records[path])
        contradictions += records[path]["contradictions"]
        for each in records[path]["files"]:
            made[case_set.name][f"{case_set.name}/{len(made[case_set.name]) + 1}"] = each
    return made, contradictions


def _toolchain_stamp(problem: Problem) -> list[object]:
    """Changes when the reference's or a generator's tools do, and costs no process to find out."""
    import shutil
    import sys

    from judge.programs.toolchain import tool_names

    programs = [
        problem.reference,
        *(e.program for s in problem.case_sets for r in s.recipes for e in r.entries),
    ]
    names = sorted({name for program in programs if program for name in tool_names(program.language)})
    tools = [Path(tool).resolve() for tool in map(shutil.which, names) if tool]
    return [sys.version, *((str(tool), tool.stat().st_mtime_ns) for tool in tools)]


def _record_path(shared: str, case_set: CaseSet, recipe: Recipe) -> Path:
    return store.cache_folder("tests") / store.key_of(shared, case_set.path, recipe)


def _intact_record(path: Path) -> Any:
    record = store.read_record(path)
    is_whole = record and all(store.find_blob(digest) for file in record["files"] for digest in file.values())
    return record if is_whole else None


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
            counted = [dataclasses.replace(member, counted=True) for member in members]
            members = tuple(counted)
        points = [member.points for member in counted]
        is_sum = group.aggregate is Aggregate.SUM and None not in points
        return dataclasses.replace(
            group, members=members, points=round(sum(p or 0 for p in points), 6) if is_sum else group.points
        )

    _check_names(sets, root.names())
    return pruned(root) if sets else root
