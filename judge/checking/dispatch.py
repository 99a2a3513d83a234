"""To be deleted once its callers use `OutputChecker`."""

from judge.checking.output_checker import OutputChecker
from judge.core.comparison import Finding
from judge.core.rules import Checker, Rules
from judge.core.spool import Spool
from judge.sandbox.runner import Runner


def check_output(
    runner: Runner, rules: Rules, checker: Checker, test_input: Spool, answer: Spool, output: Spool
) -> Finding:
    return OutputChecker(runner, rules, checker, test_input, answer).check(output)
