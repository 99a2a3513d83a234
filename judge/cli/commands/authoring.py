"""judge list, new, generate, solve and validate"""

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace

import judge
from judge.cli import flags
from judge.cli.output import say, short
from judge.errors import DriftError
from judge.options import Topic
from judge.reporting.terminal.layout import table
from judge.text import count, one_line, size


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
    parser.add_argument("problem", metavar="PROBLEM")
    flags.add_sets(parser)
    parser.add_argument("--out", metavar="DIR", help="write the tests here as SET/N.in and SET/N.ans")
    parser.add_argument(
        "--update-hashes", action="store_true", help="accept what is generated now into hashes.json"
    )
    flags.add_options(parser, Topic.RUNNING)


def run_generate(arguments: Namespace) -> int:
    try:
        tests = flags.call(judge.generate, arguments)
    except DriftError as error:  # Here the comparison with the hashes is the check that was asked for.
        say(f"judge: {error}", to_stderr=True)
        return 1
    sizes: dict[str, list[int]] = {}
    for test in tests:
        sizes.setdefault(test.name.partition("/")[0], []).append(os.path.getsize(test.input))
    for line in table([[name, count(len(files), "test"), size(sum(files))] for name, files in sizes.items()]):
        say(line)
    say(
        f"Written to {arguments.out}"
        if arguments.out
        else "Generated in the cache; --out DIR writes the files."
    )
    if arguments.update_hashes:
        say("hashes.json is up to date.")
    return 0


def define_solve(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    flags.add_options(parser, Topic.RUNNING)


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
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("files", nargs="+", metavar="FILE", help="an input; - for standard input")
    parser.add_argument("--strict", action="store_true", help="also refuse CRLF, a BOM and stray white space")
    flags.add_options(parser, Topic.RUNNING)


def run_validate(arguments: Namespace) -> int:
    results = flags.call(judge.validate, arguments)
    for each in results:
        loose = f" ({each.message}; --strict refuses that)" if each.message else ""
        say(f"{each.file}: " + (f"valid, {count(each.cases, 'case')}{loose}" if each.ok else each.message))
    return int(not all(each.ok for each in results))
