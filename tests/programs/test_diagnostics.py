import pytest

from judge.programs import python_2
from judge.programs.definitions import load_languages
from judge.programs.diagnostics import first_error
from judge.programs.recognise import recognise

IN_A_TEMPLATE = """\
main.cpp:2:9: warning: unused error
In file included from /usr/include/c++/12/algorithm:60,
                 from main.cpp:1:
/usr/include/c++/12/bits/stl_algo.h: In instantiation of 'void std::sort(T, T)':
main.cpp:7:21:   required from here
/usr/include/c++/12/bits/predefined_ops.h:45:23: error: no match for 'operator<'
   45 |       { return *__it1 < *__it2; } // error: not this
"""


def program_of(name, source=""):
    return recognise("it", "it", {name: source.encode()}, load_languages())


@pytest.mark.parametrize(
    ("name", "log", "expected"),
    [
        ("a.cpp", IN_A_TEMPLATE, "main.cpp:7: error: no match for 'operator<'"),
        (
            "a.c",
            "main.c: In function 'error':\nmain.c:3:1: error: expected ';'",
            "main.c:3:1: error: expected ';'",
        ),
        (
            "a.c",
            "/usr/bin/ld: crt1.o: undefined reference to `main'\ncollect2: error: ld returned 1",
            "main.c: error: there is no function `main`",
        ),
        (
            "a.py",
            '  File "main.py", line 4\n    raise ValueError(\nSyntaxError: bad',
            "main.py:4: SyntaxError: bad",
        ),
        ("a.rs", "warning: x\n --> main.rs:1:1\nerror[E1]: no\n --> main.rs:5:2", "main.rs:5: error[E1]: no"),
        ("a.go", "# command-line-arguments\nmain.go:3:2: undefined: x", "main.go:3:2: undefined: x"),
        (
            "a.js",
            "/scratch/main.js:2\nlet )\n    ^\n\nSyntaxError: no\n    at x (node:a:1)",
            "main.js:2: SyntaxError: no",
        ),
    ],
)
def test_the_first_error_is_put_on_the_users_line(name, log, expected):
    assert first_error(log, program_of(name)) == expected


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("n = int(raw_input())\nfor i in xrange(n): d.iteritems()", ["raw_input", "xrange", "iteritems"]),
        ("import Queue", ["Queue"]),
        ("from queue import Queue\nfrom io import StringIO\npool.imap(f, a)", []),
        ("for file in files: long = len(file)\nkeys = [cmp(1) for cmp in fs]", []),
        ("xrange = range\nxrange(3)", []),
        ("from functools import reduce\nreduce(max, a)", []),
        ("'xrange(1)'  # raw_input()", []),
        ("def unused(): xrange(1)\nprint(1, 2)", []),
        ("try: input = raw_input\nexcept NameError: pass", []),
    ],
)
def test_names_that_only_python_2_has(source, names):
    assert [warning.text.split("`")[1] for warning in python_2.old_names(program_of("a.py", source))] == names


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("out = open('a', 'w')\nprint >>out, 3", "`print` is a statement"),
        ("x = 3\nprint('%d') % x", "`print` is a statement"),
        ("x = 3\nprint('Case:'), x", "`print` is a statement"),
        ("t = input()\nfor k in range(1, t + 1): pass", "`int(input())`"),
        ("x = 1\nfor k in range(input()): pass", "`int(input())`"),
        ("x = 1\nrow = [0] + map(int, '1')", "`map` gives a list"),
        ("row = filter(None, [1])\nlen(row)", "`filter` gives a list"),
        ("parent = range(9)\nparent[0] = 1", "`range` gives a list"),
        ("order = {1: 2}.keys()\norder.sort()", "`keys` gives a list"),
        ("f = open('a')\nf.next()", "`next(...)`"),
        ("with open('a', 'wb') as f:\n    f.write('%d' % 3)", "open it with 'w'"),
        ("a = [1]\na.sort(lambda x, y: x - y)", "`key`"),
        ("half = 8 / 2\nrange(half + 1)", "`//`"),
        ("P = 10**9 + 7; ways = 8 / 2\nways = ways % P", "`//`"),
    ],
)
def test_values_used_as_only_python_2_allows(source, words):
    (warning,) = python_2.old_names(program_of("a.py", source))
    assert warning.line == 2 and words in warning.text


@pytest.mark.parametrize(
    "source",
    [
        "print('NO'), exit()",
        "f = open('a', 'wb')\nf.write(b'%d' % 3), f.write('3'.encode())",
        "steps = range(9)\nsteps[1:], steps[0], len(steps), len({}.keys())",
        "n = input()\nn = int(n)\nrange(n + 1)",
        "import sys\ninput = lambda: int(sys.stdin.readline())\nrange(input())",
        "class Reader:\n    def next(self): pass\nReader().next()",
        "from sortedcontainers import SortedDict\nSortedDict().keys()[0]",
        "x = 7 / 2\nx % 1 == 0 or {3.5: 1}[x]",
        "import math\nmath.comb(4, 2) / 3 % 1000000007",
        "seconds = 7 / 2\nseconds % 86400",
        "'%.2f' % (7 / 2 % 1000000007)",
        "7 // 2, 8 / 2 % 1000000007",
        "#!/usr/bin/env python3\n8 / 2 % 1000000007",
        "def unused(): range(1).pop()\nname = input()",
        "def unused(): range(1).pop()\nprint()",
        pytest.param("x = " + "+".join("1" * 40_000), id="too deep to walk"),
    ],
)
def test_what_may_be_sound_python_3_shows_no_sign_of_python_2(source):
    assert not list(python_2.old_names(program_of("a.py", source)))


def test_a_method_in_another_of_its_files_is_no_sign_of_python_2():
    def signs(reader):
        files = {"main.py": b"from reader import Reader\nprint(Reader().next())", "reader.py": reader}
        return list(python_2.old_names(recognise("it", "it", files, load_languages())))

    assert signs(b"class Reader: pass") and not signs(b"class Reader:\n    def next(self): pass")
