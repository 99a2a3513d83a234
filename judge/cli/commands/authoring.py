"""judge list, new, generate, solve and validate"""

import os
import shlex
import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

import judge
from judge.cli import flags
from judge.cli.commands.ports import names_no_problem
from judge.cli.output import say, short
from judge.core.errors import DriftError
from judge.core.options import Topic
from judge.core.text import count, one_line, size
from judge.reports.terminal.layout import table


def define_list(parser: ArgumentParser) -> None:
    flags.add_workspace(parser)


def run_list(arguments: Namespace) -> int:
    rows = [
        [
            each.id,
            one_line(each.title),
            "(bundled)" if "_bundled" in each.folder.parts else short(each.folder),
        ]
        for each in judge.list_problems(workspace=arguments.workspace)
    ]
    say("\n".join(table(rows)))
    return 0


def define_new(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID")
    parser.add_argument("--from", dest="like", metavar="PROBLEM", help="start from a copy of this problem")
    flags.add_workspace(parser)


def run_new(arguments: Namespace) -> int:
    files = judge.new_problem(arguments.id, like=arguments.like, workspace=arguments.workspace)
    say("\n".join(sorted(map(short, files))))
    solution = next((file for file in files if file.stem == "solution"), files[-1])
    where = ["--workspace", arguments.workspace] if arguments.workspace else []
    say(f"\nNext: {shlex.join(['judge', 'grade', arguments.id, short(solution), *where])}")
    return 0


def define_generate(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("problem", nargs="?", metavar="PROBLEM", help="not needed with --read and --count")
    flags.add_sets(parser)
    add("--out", metavar="DIR", help="write the tests here")
    add("--update-hashes", action="store_true", help="accept what is generated now into hashes.json")
    add = parser.add_argument_group("fresh inputs from the format").add_argument
    add("--count", type=flags.at_least(1, int), metavar="N", help="how many, from the smallest to the bounds")
    add("--seed", type=int, metavar="S", help="one seed gives the same files (default: a new one)")
    add("--reference", metavar="PROGRAM", help="writes their answers (default: the problem's own)")
    add("--validator", metavar="PROGRAM", help="exits with 0 or 42 on a valid input")
    flags.add_options(parser, Topic.INPUTS, Topic.RUNNING)


def run_generate(arguments: Namespace) -> int:
    try:
        tests = _call_aloud(judge.generate, arguments)
    except DriftError as error:  # Here the comparison with the hashes is the check that was asked for.
        say(f"judge: {error}", to_stderr=True)
        return 1
    sizes: dict[str, list[int]] = {}
    for test in tests:
        group = test.name.rpartition("-" if arguments.count else "/")[0]
        sizes.setdefault(group, []).append(os.path.getsize(test.input))
    for line in table([[name, count(len(files), "test"), size(sum(files))] for name, files in sizes.items()]):
        say(line)
    if not arguments.out:
        say("Generated in the cache; --out DIR writes the files.")
    elif any(test.answer.exists() for test in tests):
        say(f"Written to {arguments.out}")
    else:
        say(f"Written to {arguments.out}, with no answers; --reference PROGRAM adds them.")
    if arguments.update_hashes:
        say("hashes.json is up to date.")
    return 0


def _call_aloud(job: Callable[..., Any], arguments: Namespace) -> Any:
    """Prints the job's warnings as the command's own."""
    with warnings.catch_warnings(record=True) as issued:
        warnings.simplefilter("always", UserWarning)
        result = flags.call(job, arguments)
    for each in issued:
        say(f"judge: {each.message}", to_stderr=True)
    return result


def define_solve(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    flags.add_options(parser, Topic.INPUTS, Topic.RUNNING)


def run_solve(arguments: Namespace) -> int:
    from judge.api.authoring import read_input
    from judge.api.problems import load_problem

    if sys.stdin.isatty():
        load_problem(arguments.problem, flags.options_of(arguments))
        say("Reading the input; end it with Ctrl-D.", to_stderr=True)
    answer = judge.solve(arguments.problem, read_input("-"), **flags.options_of(arguments))
    sys.stdout.buffer.write(answer.encode("utf-8", "surrogateescape"))
    return 0


def define_validate(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="not needed with --read")
    add("files", nargs="*", metavar="FILE", help="an input; - for standard input (default: a folder's tests)")
    add("--strict", action="store_true", help="also refuse CRLF, a BOM and stray white space")
    flags.add_options(parser, Topic.INPUTS, Topic.RUNNING)


def run_validate(arguments: Namespace) -> int:
    if arguments.read and names_no_problem(arguments.problem):
        arguments.problem, arguments.files = None, [arguments.problem, *arguments.files]
    results = _call_aloud(judge.validate, arguments)
    for each in results:
        cases = f", {count(each.cases, 'case')}" if each.cases else ""
        loose = f" ({each.message}; --strict refuses that)" if each.message else ""
        say(f"{each.file}: " + (f"valid{cases}{loose}" if each.ok else each.message))
    return int(not all(each.ok for each in results))
