"""Where a signature comes from, and what is refused."""

import re

import pytest
from programs.functions.calls import write_calls
from support import pairs, write

from judge.commands.candidates import with_programs
from judge.commands.loading import load_problem
from judge.core.errors import UsageError
from judge.core.signature import parse_signature
from judge.programs.functions.declarations import quoted
from judge.programs.functions.native_types import type_in


def problem_of(tests=None, reference=None, **options):
    return with_programs(load_problem(tests, options), reference, None)


@pytest.mark.parametrize(
    ("given", "plain"),
    [
        (
            "def f(a: List[Optional[int]], b) -> 'Dict[str, float]':",
            "f(a: list[int | None], b) -> dict[str, float]",
        ),
        ("f(self, t: Optional[TreeNode], u: tuple[int, ...])", "f(t: TreeNode, u: tuple[int, ...])"),
        ("f", "f()"),
    ],
)
def test_a_signature_is_read_as_python_writes_it(given, plain):
    assert str(parse_signature(given)) == plain


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("f(a: lst[int])", "did you mean 'list'"),
        ("int f(int n)", "is not a signature such as"),
        ("f(): pass\nimport os #", "is not a signature"),
        ("f(a: dict[float, int])", "keys of a dict"),
        ("f(a: " + "list[" * 500 + "]" * 500 + ")", "is not a signature"),
    ],
)
def test_a_bad_signature_is_refused(given, message):
    with pytest.raises(UsageError, match=message):
        parse_signature(given)


def test_types_come_from_the_user_then_the_reference_then_examples():
    source = '''
    def mix(a: float, b: list, c, d):
        """>>> mix(1, [], "x", (1, "y"))"""
        return a
    assert mix(2, [1.5], "", (2, "z")) == 2
    '''
    reference = f"{write('a.py', source)}:mix"
    rest = "b: list[float], c: str, d: tuple[int, str])"
    assert str(problem_of(None, reference).rules.function) == f"mix(a: float, {rest}"
    assert (
        str(problem_of(None, reference, function="mix(a: int, b, c, d)").rules.function)
        == f"mix(a: int, {rest}"
    )


def test_tests_alone_give_the_types():
    problem = problem_of(write_calls([[], None, True], [[1], "a", False]), function="f")
    assert str(problem.rules.function) == "f(argument1: list[int], argument2: str | None) -> bool"


def test_a_test_may_be_written_as_a_call_or_in_pythons_notation():
    problem = problem_of(
        pairs(("f((1, 2, 3), 'a')\n", "True\n"), ("\ufeff(1,)\r\n\r\n'é'\r\n", "false")), function="f"
    )
    texts = [open(file.path).read() for test in problem.tests for file in (test.input, test.answer)]  # noqa: SIM115
    assert texts == ['[1, 2, 3]\n"a"\n', "true\n", '[1]\n"é"\n', "false"]
    assert str(problem.rules.function.arguments[0].type) == "tuple[int, ...]"


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (("1\n2\n", "1"), "1.in: it has 2 values, but must have one line for each argument of f(n: int)"),
        (('"x"\n', "1"), '1.in:1: in n, "x" is not of the type int'),
        (("\n1 2\n", "1"), "1.in:2: '1 2' is not a JSON value"),
        (("1\n", "yes"), ":1: 'yes' is not a JSON value; a string needs its quotes"),
    ],
)
def test_a_test_that_does_not_fit_is_the_problems_fault(test, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        problem_of(pairs(test), function="f(n: int)")


def test_what_the_reference_changes_is_what_is_judged():
    source = "def fill(source: list[int], target: list[int]):\n    target[:] = source\n"
    assert problem_of(None, f"{write('a.py', source)}:fill").rules.function.changed == (1,)
    assert problem_of(function="fill(a: list[int], b: list[int]) -> (a, b)").rules.function.changed == (0, 1)
    with pytest.raises(UsageError, match="nothing to judge"):
        problem_of(function="show(n: int) -> None")


def test_a_reference_that_lacks_the_function_is_refused_at_once():
    with pytest.raises(UsageError, match="a.py has no function `slog`; it has slug"):
        problem_of(None, f"{write('a.py', 'def slug(s): return s')}:slog")


@pytest.mark.parametrize(
    ("grammar", "written", "plain"),
    [
        ("rust", "&'a mut [Vec<u8>]", "list[list[int]]"),
        ("rust", "Result<(String, Option<f32>), Error>", "tuple[str, float | None]"),
        ("rust", "Option<Rc<RefCell<TreeNode>>>", "TreeNode"),
        ("cpp", "const std::map<std::string, std::vector<long long>>&", "dict[str, list[int]]"),
        ("c", "const char**", "list[str]"),
        ("c", "struct ListNode*", "ListNode"),
        ("go", "(map[string][]float64, error)", "dict[str, list[float]]"),
        ("java", "List<int[]>", "list[list[int]]"),
        ("typescript", "[string, boolean] | null", "tuple[str, bool] | None"),
    ],
)
def test_another_languages_types_are_read(grammar, written, plain):
    assert str(type_in(written, grammar)) == plain


def test_hostile_text_stays_one_string_literal():
    literal = quoted('a"); exit(1); ("\\\n\r\u2028\0??/')
    assert re.fullmatch(r'"([ !#-\[\]-\U0010ffff]|\\["\\])*"', literal) and "??" not in literal
