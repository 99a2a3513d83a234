"""A checker to be finished, for a statement that allows several answers."""

from judge.core.program import ModuleSource
from judge.core.statement import Statement
from judge.problems.statements.answers import fixed_answers, stated_comparison
from judge.schema.parts.formulas import literal

_UNFINISHED = "this answer differs and may still be right: finish `check` to judge it"
_TEMPLATE = '''\
def check(case, expected, got):
    """Whether `got` is a right answer. `expected` is one, and several may be right.

    `case` is what `read` returns, or else the case's text.
    Return True, False, or a message that says what is wrong.
    """
    expected, got = {split}
    if got == expected:
        return True
    no_solution = {fixed}
    if expected in no_solution or got in no_solution or not got:
        return False
    # In place of these lines, test `got` against `case`.
    from judge import ProblemError

    raise ProblemError({unfinished})
'''


def checker_template(statement: Statement, unfinished: str = _UNFINISHED) -> str:
    """Python that judges the answers that need no thought, and gives `JE` on the others."""
    folds = stated_comparison(statement).ignore_case
    fixed = [(each.lower() if folds else each).split() for each in fixed_answers(statement)]
    split = "expected{0}.split(), got{0}.split()".format(".lower()" if folds else "")
    return _TEMPLATE.format(split=split, fixed=literal(fixed), unfinished=literal(unfinished))


def stand_in_checker(statement: Statement) -> ModuleSource:
    """The template as it is, so that an answer which may be right is not called wrong."""
    unfinished = (
        "this answer differs, but the statement allows several, so it needs a checker; "
        "`judge infer STATEMENT --out problem.py` writes one for you to finish"
    )
    return ModuleSource(
        "", "any_answer.py", (("any_answer.py", checker_template(statement, unfinished).encode()),)
    )
