"""judge demo and doctor, which show what works here"""

from argparse import ArgumentParser, Namespace
from typing import Any

from judge import demo
from judge.api.job import opened
from judge.api.problems import language_files, load_problem
from judge.api.workers import workers
from judge.cli import flags
from judge.cli.output import say
from judge.core import store
from judge.core.options import Topic, check_options
from judge.core.results.audit import CheckStatus
from judge.core.results.grade import GradeResult
from judge.doctor import examine
from judge.problems.locate import bundled_workspace
from judge.programs.definitions import load_languages
from judge.reports.terminal.audit import check_lines


def define_demo(parser: ArgumentParser) -> None:
    flags.add_reports(parser)
    flags.add_options(parser, Topic.RUNNING)


def run_demo(arguments: Namespace) -> int:
    def job(**options: Any) -> GradeResult:
        given: Any = options
        with opened(load_problem(bundled_workspace() / "cases" / demo.PROBLEM, given), given) as running:
            return demo.run_demo(running.executor, running.problem, running.progress)

    return flags.call_and_report(job, arguments)


def define_doctor(parser: ArgumentParser) -> None:
    flags.add_options(parser, Topic.RUNNING)


def run_doctor(arguments: Namespace) -> int:
    options = flags.options_of(arguments)
    check_options(options)
    with workers(options) as executor:
        checks = examine(executor, load_languages(*language_files(options)))
    say("\n".join([*check_lines(checks), f"\nCache: {store.cache_home()}"]))
    return int(any(check.status is CheckStatus.FAIL for check in checks))
