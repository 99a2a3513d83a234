"""The command line's grammar. It imports nothing heavy, so that --help is instant."""

from __future__ import annotations

import argparse
import sys

import judge

if judge.TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

_EXIT_CODES = """exit codes: 0 all accepted, or nothing found; 1 a candidate was rejected, or a check failed;
2 bad usage or input; 3 the judge or the problem's own programs failed"""
_PROBLEM = "an id (see `judge list`), a folder of NAME.in with NAME.ans or NAME.out, or an ICPC package"
_CANDIDATE = "a source file, an executable, a folder that holds one program, or a command line in quotes"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from judge.errors import did_you_mean
        from judge.text import printable

        if message.startswith("unrecognized arguments: -"):
            advice = did_you_mean(message.split()[2].partition("=")[0], self._option_string_actions)
            message += advice if "did you" in advice else ""
        self.exit(2, printable(f"{self.prog}: {message}\nSee `{self.prog} --help`.\n"))


def _above(least: float, kind: Callable[[str], float]) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            if least <= (value := kind(text)) < float("inf"):
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a {'whole ' * (kind is int)}number of at least {least:g}"
        )

    return convert


def _running(parser: Parser) -> None:
    add = parser.add_argument_group("running").add_argument
    add("-j", "--jobs", type=int, metavar="N", help="how many programs run at once (default: all cores)")
    add("--workspace", metavar="DIR", help="look for problems here first")
    add(
        "--sandbox",
        choices=("required", "auto", "off"),
        help="confinement (default: auto; required with --batch)",
    )
    add("--languages", metavar="FILE", help="YAML that adds languages or changes their flags")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster, as in tcp://HOST:8786")


def _rules(parser: Parser) -> None:
    add = parser.add_argument_group("limits and checking (these replace the problem's own)").add_argument
    add(
        "--time-limit",
        type=float,
        metavar="SECONDS",
        help="CPU time for each test, the same in every language",
    )
    add("--memory-limit", type=int, metavar="MIB", help="resident memory")
    add("--output-limit", type=int, metavar="MIB", help="output (always at least twice the answer)")
    add("--checker", help="lines, tokens, exact, float, function:FILE.py, icpc:PROGRAM or testlib:PROGRAM")
    add(
        "--tolerance",
        type=float,
        metavar="E",
        help="absolute and relative, for the float checker (default: 1e-6)",
    )
    add("--absolute-tolerance", type=float, metavar="E")
    add("--relative-tolerance", type=float, metavar="E")
    add("--ignore-case", action="store_true", help="letter case does not matter, except in headers")
    add("--interactor", metavar="PROTOCOL:PROGRAM", help="icpc:PROGRAM or testlib:PROGRAM")
    add(
        "--full-points",
        type=float,
        metavar="P",
        help="what a checker program scores a perfect answer (default: 1)",
    )
    add("--input-file", metavar="NAME", help="programs read this file instead of standard input")
    add("--output-file", metavar="NAME", help="programs write this file instead of standard output")
    add("--language", metavar="ID", help="the candidates' language, where the extension does not tell (pypy)")
    add(
        "--entry",
        action="append",
        metavar="PATTERN",
        help="which file is the program, where several could be",
    )


def _reports(parser: Parser, has_gradebook: bool = True) -> None:
    add = parser.add_argument_group("reports").add_argument
    add("--html", metavar="PATH", help="where the report goes (default: reports/)")
    add("--json", metavar="FILE", help="the whole result; - for standard output")
    add("--junit", metavar="FILE", help="JUnit XML, for CI")
    if has_gradebook:
        add("--csv", metavar="FILE", help="the gradebook")
        add("--feedback", metavar="DIR", help="where each student's page goes")
        add("--show-counterexamples", action="store_true", help="put shrunk counterexamples in the feedback")


def _sets(parser: Parser) -> None:
    parser.add_argument(
        "--set",
        dest="sets",
        action="append",
        default=[],
        metavar="NAME",
        help="only this case set; may be repeated",
    )


def _grading(parser: Parser, noun: str, about: str) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=_PROBLEM)
    parser.add_argument("candidates", nargs="*", metavar=noun, help=about)
    parser.add_argument(
        "--command",
        dest="commands",
        action="append",
        default=[],
        metavar="LINE",
        help="a command line to grade",
    )
    parser.add_argument("--fail-fast", action="store_true", help="each candidate stops at its first failure")
    _sets(parser)


def _grade(parser: Parser) -> None:
    _grading(parser, "CANDIDATE", _CANDIDATE)
    parser.add_argument(
        "--explain", action="store_true", help="shrink and diagnose each rejected candidate's failure"
    )
    parser.add_argument(
        "--compare", metavar="RESULT.json", help="show who moved since an earlier result, and why"
    )
    parser.add_argument(
        "--scoring",
        choices=("all", "file", "case"),
        help="all or nothing for each set, by test file, or by case",
    )
    add = parser.add_argument_group("a whole class").add_argument
    add(
        "--batch", metavar="PATH", help="a folder or zip: a file or folder each, or a Moodle or Canvas export"
    )
    add("--roster", metavar="FILE", help="a CSV of ids and names")
    add("--dry-run", action="store_true", help="show who was found and what would be run")
    add("--resume", action="store_true", help="run only what has changed, or had not finished")
    add("--hidden", action="append", metavar="SET", help="keep this set's data out of the feedback")
    _rules(parser)
    _reports(parser)
    _running(parser)


def _stress(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "problem",
        nargs="?",
        metavar="PROBLEM",
        help="may be left out when --generator and --reference are given",
    )
    add("candidate", metavar="CANDIDATE", help=_CANDIDATE)
    add(
        "--seed",
        type=int,
        metavar="N",
        help="the same seed gives the same counterexample (default: a new one)",
    )
    add("--seconds", type=_above(0, float), metavar="S", help="how long to search (default: 10)")
    add("--cases", type=_above(1, int), metavar="N", help="how many cases to try")
    add("--cases-per-input", type=_above(1, int), metavar="N", help="default: as many as a file may hold")
    add("--from", dest="from_file", metavar="FILE", help="shrink this input instead of searching")
    add(
        "--shrink-seconds",
        type=_above(0, float),
        default=30.0,
        metavar="S",
        help="the budget for shrinking (default: 30)",
    )
    add("--keep", action="store_true", help="add the counterexample to the problem's regressions")
    add("--generator", metavar="PROGRAM", help="prints one input, given a seed as its argument")
    add("--reference", metavar="PROGRAM", help="a solution that you trust")
    add(
        "--validator",
        metavar="PROGRAM",
        help="exits with 0 or 42 on a valid input; lets the failure be reduced",
    )
    _rules(parser)
    _reports(parser, has_gradebook=False)
    _running(parser)


def _ports(parser: Parser) -> None:
    _grading(parser, "PORT", "default: those in reference/PROBLEM/ports/")
    parser.add_argument(
        "--seconds",
        type=_above(0, float),
        default=5.0,
        metavar="S",
        help="for fresh random cases (default: 5)",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="default: a new one")
    _rules(parser)
    _reports(parser)
    _running(parser)


def _audit(parser: Parser) -> None:
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="an id, or an ICPC package")
    _sets(parser)
    add("--keep", action="store_true", help="add a shrunk case for each hole to the regressions")
    add(
        "--mutate",
        default=True,
        metavar="FILE",
        help="the Python solution to mutate (default: the reference)",
    )
    add("--no-mutate", dest="mutate", action="store_false", help="skip mutation testing")
    add(
        "--seconds",
        type=_above(0, float),
        metavar="S",
        help="for stressing the surviving mutants (default: a fixed number of cases)",
    )
    add("--seed", type=int, default=1, metavar="N")
    _rules(parser)
    _reports(parser, has_gradebook=False)
    _running(parser)


def _generate(parser: Parser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    _sets(parser)
    parser.add_argument("--out", metavar="DIR", help="write the tests here as SET/N.in and SET/N.ans")
    parser.add_argument(
        "--update-hashes", action="store_true", help="accept what is generated now into hashes.json"
    )
    _running(parser)


def _solve(parser: Parser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    _running(parser)


def _validate(parser: Parser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("files", nargs="+", metavar="FILE", help="an input; - for standard input")
    parser.add_argument("--strict", action="store_true", help="also refuse CRLF, a BOM and stray white space")
    _running(parser)


def _export(parser: Parser) -> None:
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("out", metavar="OUT", help="a new folder, or a .zip")
    parser.add_argument("--all-solutions", action="store_true", help="also those not in C, C++ or Python")
    _running(parser)


def _report(parser: Parser) -> None:
    parser.add_argument("result", metavar="RESULT.json")
    parser.add_argument(
        "--compare", metavar="EARLIER.json", help="show who moved since an earlier result, and why"
    )
    _list(parser)
    _reports(parser)


def _list(parser: Parser) -> None:
    parser.add_argument("--workspace", metavar="DIR", help="default: the nearest enclosing workspace")


def _new(parser: Parser) -> None:
    parser.add_argument("id", metavar="ID")
    parser.add_argument("--from", dest="like", metavar="PROBLEM", help="start from a copy of this problem")
    _list(parser)


def _demo(parser: Parser) -> None:
    _reports(parser)
    _running(parser)


COMMANDS: dict[str, tuple[Callable[[Parser], None], str]] = {
    "demo": (_demo, "grade the bundled solutions of a bundled problem, and write the report"),
    "grade": (_grade, "grade candidates, or a whole class, case by case"),
    "stress": (_stress, "find a counterexample and shrink it"),
    "ports": (_ports, "check ports in other languages against the reference"),
    "audit": (_audit, "measure how strong a problem's tests are"),
    "list": (_list, "list the problems"),
    "new": (_new, "write a small working problem to start from"),
    "generate": (_generate, "build a problem's inputs and answers"),
    "solve": (_solve, "run the reference, from standard input to standard output"),
    "validate": (_validate, "check inputs against the format and bounds"),
    "report": (_report, "render a saved result"),
    "export": (_export, "write a problem as an ICPC package"),
    "doctor": (_running, "try each language, and show which protections are active"),
}


def parse(argv: list[str]) -> tuple[str, argparse.Namespace]:
    listing = "\n".join(f"  {name:<10}{about}" for name, (_, about) in COMMANDS.items())
    top = Parser(
        "judge",
        "judge COMMAND [ARGUMENTS]",
        f"Grades programs, names the case that they fail, shrinks it and draws it.\n\ncommands:\n{listing}",
        f"Try `judge demo`, then `judge COMMAND --help`.\n{_EXIT_CODES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"judge {judge.__version__}")
    position = next((index for index, word in enumerate(argv) if word in COMMANDS), None)
    if position is None or (
        position and not argv[0].startswith(("--workspace", "-j", "--jobs", "--sandbox"))
    ):
        if not argv or argv[0] == "help":
            if argv[1:]:
                return parse([argv[1], "--help"])
            top.print_help(sys.stdout if argv else sys.stderr)
            top.exit(0 if argv else 2)
        if argv[0].startswith("-"):
            top.parse_args(argv[:1])
        from judge.errors import did_you_mean

        top.error(f"unknown command '{argv[0]}'{did_you_mean(argv[0], COMMANDS)}")
    name = argv[position]
    define, about = COMMANDS[name]
    parser = Parser(
        f"judge {name}", description=f"{about[0].upper()}{about[1:]}.", epilog=_EXIT_CODES, allow_abbrev=False
    )
    define(parser)
    words = argv[:position] + argv[position + 1 :]
    return name, parser.parse_args(words) if "--" in words else parser.parse_intermixed_args(words)
