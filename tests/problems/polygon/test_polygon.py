from pathlib import Path

import pytest
from support import grade_one, replace_in, require, write, write_all, zipped

import judge
from judge.commands.loading import load_problem

pytestmark = pytest.mark.slow

DOUBLE = "print(2 * int(input()))"
SMALL_ONLY = "n = int(input())\nprint(2 * n if n < 10 else 0)"
CHECKER = """import sys
got, wanted = (open(name).read().strip() for name in sys.argv[2:4])
if got == 'half':
    sys.stderr.write('points 15')
    sys.exit(7)
sys.exit(got != wanted)
"""
VALIDATOR = "import sys\nassert int(input()) <= (9 if sys.argv[-1] == 'small' else 99)"
TESTS = """<tests>
  <test method="manual" sample="true" group="samples" points="0"/>
  <test method="generated" cmd="gen 2 &quot;a b&quot;" group="small" points="30"/>
  <test method="generated" cmd="gen.py 3" group="small" points="10"/>
  <test method="generated" cmd="several" from-file="4" group="large" points="20"/>
  <test method="manual" group="large" points="40"/>
</tests>
<groups>
  <group name="small" points-policy="each-test"/>
  <group name="large" points-policy="complete-group">
    <dependencies><dependency group="small"/></dependencies>
  </group>
</groups>"""
DESCRIPTOR = f"""<?xml version="1.0" encoding="utf-8"?>
<problem short-name="double">
  <names><name language="russian" value="Вдвое"/><name language="english" value="Double"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit><memory-limit>134217728</memory-limit><test-count>5</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      {TESTS}
    </testset>
  </judging>
  <files>
    <resources><file path="files/twice.h" type="h.g++"/></resources>
    <executables>
      <executable><source path="files/gen.py" type="python.3"/></executable>
      <executable><source path="files/several.py" type="python.3"/></executable>
    </executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
      <solution tag="wrong-answer"><source path="solutions/small.py" type="python.3"/></solution>
      <solution tag="do-not-run"><source path="solutions/draft.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>"""
FILES = {
    "problem.xml": DESCRIPTOR,
    "tests/01": "1\r\n",
    "tests/05": "50\r\n",
    "files/gen.py": "import sys\nprint(int(sys.argv[1]) + sum(map(len, sys.argv[2:])))",
    "files/several.py": "open('4', 'w').write('7\\n')",
    "files/check.py": CHECKER,
    "files/val.py": VALIDATOR,
    "files/twice.h": "#define TWICE(n) (2 * (n))\n",
    "solutions/main.py": DOUBLE,
    "solutions/small.py": SMALL_ONLY,
}


def package(*changes, **files):
    folder = write_all(FILES | files, "package")
    for old, new in changes:
        replace_in(folder / "problem.xml", old, new)
    return folder


def test_tests_are_made_and_scored_by_their_groups():
    sources = {
        "right.py": DOUBLE,
        "small.py": SMALL_ONLY,
        "exact_arguments.py": "n = int(input())\nprint(0 if n == 5 else 2 * n)",
        "half.py": "n = int(input())\nprint('half' if n == 5 else 2 * n)",
    }
    result = judge.grade(write("double.zip", zipped(FILES)), [write(*each) for each in sources.items()])
    assert (result.title, result.max_score, result.limits.memory_bytes) == ("Double", 100, 128 << 20)
    assert [each.score for each in result.submissions] == [100, 40, 10, 25]
    assert result.submissions[0].time_limit_seconds == 1.5
    assert [(each.name, each.hidden) for each in result.submissions[0].sets] == [
        ("samples", False),
        ("small", True),
        ("large", True),
    ]


def test_an_audit_holds_solutions_to_their_tags_and_inputs_to_their_groups():
    result = judge.audit(package())
    assert result.exit_code == 0
    assert [row.status for row in result.solutions] == ["pass", "pass", "skip"]
    result = judge.audit(package(("gen.py 3", "gen.py 30"), ("wrong-answer", "time-limit-exceeded")))
    assert result.checks[0].details[0].startswith("val.py rejects small/03")
    assert result.solutions[1].note == "WA is not permitted; TLE is required"


def test_an_interactor_makes_the_answers_and_a_checker_reads_what_it_wrote():
    interactor = (
        "import sys\nprint(int(open(sys.argv[1]).read()), flush=True)\nopen(sys.argv[2], 'w').write(input())"
    )
    element = '<interactor><source path="files/talk.py" type="python.3"/></interactor><validators>'
    folder = package(("<validators>", element), **{"files/talk.py": interactor})
    candidates = [write("right.py", DOUBLE), write("small.py", SMALL_ONLY)]
    assert [each.score for each in judge.grade(folder, candidates).submissions] == [100, 40]


def test_without_points_it_is_pass_or_fail_and_a_resource_can_be_included():
    require("gcc")
    source = (
        '#include <stdio.h>\n#include <twice.h>\nint main(){int n;scanf("%d",&n);printf("%d\\n",TWICE(n));}'
    )
    folder = package(
        (TESTS, '<tests><test sample="true"/><test cmd="gen 20"/></tests>'),
        ("<test-count>5", "<test-count>2"),
        ('main.py" type="python.3"', 'main.c" type="c.gcc"'),
        **{"solutions/main.c": source},
    )
    assert [grade_one("a.py", each, folder).score for each in (DOUBLE, SMALL_ONLY)] == [100, 0]


def test_a_generator_that_fails_is_named_with_its_test():
    with pytest.raises(judge.ProblemError, match="small/03: .*gen.py: the generator"):
        grade_one("a.py", DOUBLE, package(("gen.py 3", "gen.py x")))


def test_named_files_and_other_test_sets():
    folder = package(
        ('input-file=""', 'input-file="in.txt"'), ("</judging>", '<testset name="pretests"/></judging>')
    )
    problem = load_problem(folder, {})
    assert (problem.rules.input_file, problem.rules.output_file) == ("in.txt", "")
    assert "'pretests' is not run" in problem.warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("</names>", "", r"problem.xml:\d+: not valid XML"),
        ("1500", "soon", "<time-limit> must be a number"),
        ("<test-count>5", "<test-count>6", "5 tests are listed"),
        ("tests/%02d<", "tests/%s<", "one number in it"),
        ("tests/%02d<", "../%02d<", "outside the package"),
        ("files/check.py", "../secret.py", "outside the package"),
        ("files/check.py", "files/lost.py", "lacks this file"),
        ("gen.py 3", "other 3", "'other', which is not among"),
        ('tag="main"', 'tag="accepted"', "no answer, and the main solution cannot make it"),
        ('dependency group="small"', 'dependency group="large"', "depend on each other"),
        ("each-test", "best-test", "points policy 'best-test'"),
        ("<judging ", '<judging run-count="2" ', "run-count"),
        ('"h.g++"/>', '"h.g++"><assets><asset name="solution"/></assets></file>', "a grader"),
    ],
)
def test_a_bad_or_unsupported_package_is_refused_with_the_cause(old, new, words):
    Path("secret.py").write_text("")
    with pytest.raises(judge.UsageError, match=words):
        load_problem(package((old, new)), {})


def scoring(right, wrong):
    """A checker that gives points to every output."""
    return {
        "files/check.py": "import sys\n"
        "got, wanted = (open(name).read().strip() for name in sys.argv[2:4])\n"
        f"sys.stderr.write('points {right}' if got == wanted else 'points {wrong}')\nsys.exit(7)"
    }


def two_tests(first="", second=""):
    tests = f'<tests><test sample="true" {first}/><test cmd="gen 20" {second}/></tests>'
    return (TESTS, tests), ("<test-count>5", "<test-count>2")


def test_points_on_a_test_that_is_worth_nothing_are_measured_by_the_answers():
    folder = package(*two_tests('points="0"', 'points="100"'), **scoring(100, 0))
    right, wrong = (grade_one("a.py", source, folder) for source in (DOUBLE, "print(40)"))
    assert (right.verdict, right.score) == ("AC", 100)
    assert ([test.verdict for test in wrong.tests], wrong.score) == (["WA", "AC"], 100)


def test_where_no_test_has_points_the_checkers_are_the_score():
    result = judge.grade(package(*two_tests(), **scoring(12345, 5)), write("a.py", SMALL_ONLY))
    assert (result.submissions[0].score, result.max_score) == (12350, None)


def test_points_above_the_tests_get_no_advice_that_a_package_refuses():
    result = grade_one("a.py", DOUBLE, package(*two_tests('points="10"'), **scoring(100, 0)))
    assert result.verdict == "JE" and "from 0 to 10; the package gives" in result.tests[0].message


@pytest.mark.parametrize("line", ["quitf(_pc(50), 'half')", "say('partially correct (50)')"])
def test_pc_is_refused_by_name(line):
    with pytest.raises(judge.UsageError, match=r"_pc\(n\) in its checker"):
        load_problem(package(**{"files/check.py": line}), {})
