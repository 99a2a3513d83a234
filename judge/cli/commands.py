"""Each command: from its arguments to a call of the API, and from the result to an exit code."""

import dataclasses
import os
import shlex
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from judge import store
from judge.api import authoring, judging
from judge.api.job import language_files, load_problem, opened, workers
from judge.api.options import Options
from judge.cli.output import check_targets, claim_report, deliver, say, short
from judge.cli.progress import progress_bars
from judge.errors import DriftError, UsageError
from judge.model.results.any import Result
from judge.model.results.grade import GradeResult, Interrupted
from judge.model.results.stress import StressResult
from judge.reporting.terminal import check_lines, format_result, notices, table
from judge.text import count, one_line, size


def _options(arguments: Namespace) -> Any:
    return {name: value for name, value in vars(arguments).items() if name in Options.__annotations__}


def _call(job: Callable[..., Any], arguments: Namespace, *values: object, passing: str = "") -> Any:
    """Calls an API function with the shared options, the arguments named in `passing`, and a progress bar."""
    named = {name: getattr(arguments, name) for name in passing.split()}
    with progress_bars() as progress:
        return job(*values, **named, **_options(arguments), progress=progress)


def _report_of(job: Callable[..., Any], arguments: Namespace, *values: object, passing: str = "") -> int:
    check_targets(arguments)
    try:
        result: Result = _call(job, arguments, *values, passing=passing)
    except Interrupted as stop:
        result = stop.result
    return deliver(arguments, result)


def run_grade(arguments: Namespace) -> int:
    shared = "sets fail_fast explain compare"
    if not arguments.batch:
        for flag in ("roster", "dry_run", "resume"):
            if getattr(arguments, flag):
                raise UsageError(f"--{flag.replace('_', '-')} goes with --batch")
        return _report_of(
            judging.grade, arguments, arguments.problem, arguments.candidates, passing=f"commands {shared}"
        )
    if arguments.commands:
        raise UsageError("--command does not go with --batch")
    passing = f"candidates roster resume dry_run {shared}"
    if not arguments.dry_run:
        return _report_of(judging.grade_batch, arguments, arguments.problem, arguments.batch, passing=passing)
    result = _call(judging.grade_batch, arguments, arguments.problem, arguments.batch, passing=passing)
    say("\n".join([*notices(result), format_result(result)]))
    return 0


def run_ports(arguments: Namespace) -> int:
    return _report_of(
        judging.check_ports,
        arguments,
        arguments.problem,
        arguments.candidates,
        passing="commands seed seconds sets fail_fast",
    )


def run_audit(arguments: Namespace) -> int:
    return _report_of(authoring.audit, arguments, arguments.problem, passing="sets seed seconds keep mutate")


def run_stress(arguments: Namespace) -> int:
    check_targets(arguments)
    passing = "seed seconds cases cases_per_input from_file shrink_seconds keep generator reference validator"
    result: StressResult = _call(
        judging.stress, arguments, arguments.problem, arguments.candidate, passing=passing
    )
    if not (example := result.counterexample) or not example.input:
        return deliver(arguments, result)
    base = claim_report(arguments, result)
    paths = short(base.with_suffix(".in")), short(base.with_suffix(".ans"))
    store.write_text(Path(paths[0]), [example.input])
    store.write_text(Path(paths[1]), [example.expected])
    words = ["judge", "stress", *filter(None, [arguments.problem, arguments.candidate]), "--from", paths[0]]
    given = _options(arguments) | {"reference": arguments.reference, "validator": arguments.validator}
    for name, value in given.items():
        flag = "--" + name.replace("_", "-")
        if value is not None and value is not False and name not in ("jobs", "scheduler"):
            words += (
                [flag]
                if value is True
                else [
                    word
                    for each in (value if isinstance(value, list) else [value])
                    for word in (flag, str(each))
                ]
            )
    return deliver(
        arguments,
        dataclasses.replace(result, input_path=paths[0], answer_path=paths[1], reproduce=shlex.join(words)),
        base,
    )


def run_demo(arguments: Namespace) -> int:
    from judge import demo
    from judge.problems.locate import bundled_workspace

    def job(**options: Any) -> GradeResult:
        given: Any = options
        with opened(load_problem(bundled_workspace() / "cases" / demo.PROBLEM, given), given) as running:
            return demo.run_demo(running.executor, running.problem, running.progress)

    return _report_of(job, arguments)


def run_report(arguments: Namespace) -> int:
    from judge.reporting.json_format import load_result

    check_targets(arguments)
    result = load_result(arguments.result)
    if arguments.compare:
        if not isinstance(result, GradeResult):
            raise UsageError("--compare needs two results of grading")
        result = judging.compared(result, judging.earlier_result(arguments.compare))
    deliver(arguments, result)
    return 0


def run_list(arguments: Namespace) -> int:
    problems = authoring.list_problems(workspace=arguments.workspace)
    say(
        "\n".join(
            table(
                [
                    [
                        each.id,
                        one_line(each.title),
                        "(bundled)" if "_bundled" in each.folder.parts else short(each.folder),
                    ]
                    for each in problems
                ]
            )
        )
    )
    return 0


def run_new(arguments: Namespace) -> int:
    files = authoring.new_problem(arguments.id, like=arguments.like, workspace=arguments.workspace)
    say("\n".join(sorted(map(short, files))))
    solution = next((file for file in files if file.stem == "solution"), files[-1])
    where = ["--workspace", arguments.workspace] if arguments.workspace else []
    say(f"\nNext: {shlex.join(['judge', 'grade', arguments.id, short(solution), *where])}")
    return 0


def run_generate(arguments: Namespace) -> int:
    try:
        tests = _call(authoring.generate, arguments, arguments.problem, passing="sets out update_hashes")
    except DriftError as error:  # Here the comparison with the hashes is the check that was asked for.
        say(f"judge: {error}", to_stderr=True)
        return 1
    sizes: dict[str, list[int]] = {}
    for test in tests:
        sizes.setdefault(test.name.partition("/")[0], []).append(os.path.getsize(test.input))
    say(
        "\n".join(
            table([[name, count(len(files), "test"), size(sum(files))] for name, files in sizes.items()])
        )
    )
    say(
        f"Written to {arguments.out}"
        if arguments.out
        else "Generated in the cache; --out DIR writes the files."
    )
    if arguments.update_hashes:
        say("hashes.json is up to date.")
    return 0


def run_solve(arguments: Namespace) -> int:
    if sys.stdin.isatty():
        load_problem(arguments.problem, _options(arguments))
        say("Reading the input; end it with Ctrl-D.", to_stderr=True)
    answer = authoring.solve(arguments.problem, authoring.read_input("-"), **_options(arguments))
    sys.stdout.buffer.write(answer.encode("utf-8", "surrogateescape"))
    return 0


def run_validate(arguments: Namespace) -> int:
    results = _call(authoring.validate, arguments, arguments.problem, arguments.files, passing="strict")
    for each in results:
        loose = f" ({each.message}; --strict refuses that)" if each.message else ""
        say(f"{each.file}: " + (f"valid, {count(each.cases, 'case')}{loose}" if each.ok else each.message))
    return int(not all(each.ok for each in results))


def run_export(arguments: Namespace) -> int:
    for note in _call(authoring.export, arguments, arguments.problem, arguments.out, passing="all_solutions"):
        say(f"note: {note}")
    say(f"Package: {arguments.out}")
    return 0


def run_doctor(arguments: Namespace) -> int:
    from judge.api.options import check_options
    from judge.doctor import examine
    from judge.languages.definitions import load_languages

    options = _options(arguments)
    check_options(options)
    with workers(options) as executor:
        checks = examine(executor, load_languages(*language_files(options)))
    say("\n".join([*check_lines(checks), f"\nCache: {store.cache_home()}"]))
    return int(any(check.status == "fail" for check in checks))
