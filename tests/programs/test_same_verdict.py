"""Differential tests: --lenient, a file's name and the build cache never cost a program its verdict."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import ADD_C, ADD_PY, grade_one, pairs, require, write, write_all

import judge
from judge.programs.definitions import language_named, load_languages
from judge.programs.toolchain import installed_identity

pytestmark = pytest.mark.slow

# Each shows a sign of another dialect, and is right as it stands.
RIGHT = {
    "log.py": ('n = int(input())\nprint(n + 1)\nopen("results.txt", "w").write("run")', "41", "42"),
    "fmt.c": ('#include <stdio.h>\nint main(){puts("use %I64d");}', "", "use %I64d"),
    "half.py": ("try: xrange(3)\nexcept Exception: pass\nprint(int(input()) / 2)", "7", "3.5"),
    "ret.c": (
        "#include <stdio.h>\nint f(int n){if(n<2)return n;else if(n>=2)return f(n-1)+f(n-2);}\n"
        'int main(){printf("%d",f(10));}',
        "",
        "55",
    ),
    "sync.cpp": (
        "#include <iostream>\n#include <cstdio>\nint main(){std::ios::sync_with_stdio(false);int n;"
        'std::cin>>n;if(n<0)puts("never");std::cout<<n;}',
        "3",
        "3",
    ),
    "step.c": ('#include <stdio.h>\nint main(){int a=2;a = a++;printf("%d",a/4);}', "", "0"),
    "cut.py": ("print(open(0).read()[:-1])", "abc", "ab"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_what_passes_strictly_is_run_just_so_leniently(one_worker, name):
    require("gcc", "g++", "python2")
    source, given, answer = RIGHT[name]
    for lenient in (False, True):
        result = grade_one(name, source, pairs((given, answer)), lenient=lenient, workers=one_worker)
        assert (result.verdict, result.accommodations) == ("AC", ())


def test_a_second_chance_is_for_the_failed_tests_however_they_are_split():
    source = "import time\nn = int(input())\nif n % 2: time.clock()\nprint(n)"
    tests = pairs(*[(f"{n}\n", f"{n}\n") for n in range(6)])
    for jobs in (1, 2):
        result = grade_one("a.py", source, tests, lenient=True, jobs=jobs)
        assert result.accepted and result.accommodations == ("was run with the old `time.clock`",)
        assert [bool(test.accommodations) for test in result.tests] == [False, True] * 3


def test_a_second_chance_never_lowers_a_score(one_worker):
    source = "print('Case 1: 1\\nCase 2: 9')\nopen('results.txt', 'w').write(input())"
    tests = pairs(("2\n", "Case 1: 1\nCase 2: 2\n"))
    strict, lenient = (
        grade_one("a.py", source, tests, lenient=each, workers=one_worker) for each in (False, True)
    )
    assert (strict.tests[0].wrong_cases, lenient.tests[0].wrong_cases, lenient.accommodations) == (1, 1, ())


def test_pascals_crt_does_not_wrap_the_output(one_worker):
    require("fpc")
    source = "program a; uses Crt;\nvar i: byte;\nbegin clrscr; for i:=1 to 100 do write('x'); readkey end."
    result = grade_one("a.pas", source, pairs(("\n", "x" * 100)), lenient=True, workers=one_worker)
    assert result.accepted and "crt" in result.accommodations[0], result


@pytest.mark.parametrize(
    ("extension", "source", "verdict"),
    [
        (".py", "import sys\ndef main():\n    print(len(xrange(3)))\nmain()", "RE"),
        (".py", "import sys\nprint sum(map(int, raw_input().split()))", "CE"),
        (".py", 'a, b = open(0).read().split()\nopen(1, "w").write(str(int(a) + int(b)))', "AC"),
        (".py", "exec('print(3)')", "AC"),
        (".py", "'''\n```\nThis adds the two numbers that it is given\n```\n'''\n" + ADD_PY, "AC"),
        (".py", "#!/usr/bin/env python3\nprint(3", "CE"),
        (".py", "#!/usr/bin/env python2\nprint 3", "AC"),
        (".c", ADD_C, "AC"),
    ],
)
def test_a_files_name_does_not_change_its_verdict(one_worker, extension, source, verdict):
    require("gcc", "python2")
    names = {"ann" + extension: source, "bob": source, "cy.txt": source, f"di{extension}.txt": source}
    alone = judge.grade(pairs(), [write(*each) for each in names.items()], workers=one_worker)
    together = judge.grade_batch(pairs(), write_all(names, "class"), workers=one_worker)
    assert [each.verdict for each in (*alone.submissions, *together.submissions)] == [verdict] * 8


@pytest.mark.parametrize("way", ["link", "hidden", "same time", "readable", "unconfined"])
def test_the_cache_gives_what_a_fresh_build_gives(monkeypatch, one_worker, way):
    require("gcc")
    header, include = write("inc/.real/x.h", "#define V 3").absolute(), "<.real/x.h>"
    if way in ("readable", "unconfined"):
        include = f'"{header}"'
        write("languages.yaml", f"c: {{readable: ['{header.parent}']}}" if way == "readable" else "format: 1")
    else:
        monkeypatch.setenv("CPATH", "inc")
    if way == "link":
        os.symlink(".real", "inc/my")
        include = "<my/x.h>"
    source = f'#include <stdio.h>\n#include {include}\nint main(){{printf("%d",V);}}'
    options = {"sandbox": "off" if way == "unconfined" else "auto", "workers": one_worker}
    assert grade_one("a.c", source, **options).accepted
    before = header.stat()
    header.write_text(header.read_text().replace("3", "4"))
    if way == "same time":
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert grade_one("a.c", source, **options).verdict == "WA"


def test_installing_or_editing_a_library_changes_what_a_journal_is_keyed_by(monkeypatch):
    monkeypatch.setenv("PYTHONUSERBASE", str(Path("base").absolute()))
    python = language_named("python", load_languages())
    seen = [installed_identity(python), installed_identity(python)]
    for text in ("", "x = 1"):
        write("base/lib/python3.11/site-packages/course.py", text)
        seen.append(installed_identity(python))
    assert seen[0] == seen[1] and len(set(seen)) == 3


@pytest.mark.parametrize("version", ["1.19", "1.99.0\ntoolchain go1.99.0"])
def test_a_go_module_finds_its_own_packages(one_worker, version):
    require("go")
    files = {
        "go.mod": f"module hw\n\ngo {version}\n",
        "main.go": 'package main\nimport ("fmt"; "hw/calc")\nfunc main() { fmt.Println(calc.Same(3)) }',
        "calc/calc.go": "package calc\nfunc Same[T any](a T) T { return a }",
    }
    (result,) = judge.grade(pairs(), write_all(files, "module"), workers=one_worker).submissions
    assert result.accepted, result


def test_advice_names_the_standard_that_would_be_used(build):
    write("languages.yaml", "c: {flags: -ansi -pedantic -Werror}")
    assert "it compiles as C11" in build("a.c", "int main(void){for(int i=0;i<3;i++);return 0;}").failure


def test_a_second_start_loads_no_yaml_and_no_parser():
    write("A.java", "class A { public static void main(String[] a) {} }")
    script = (
        "import sys\nfrom judge.programs import compiler, definitions, snapshot\n"
        "snapshot.load_program('A.java', definitions.load_languages(), neighbours=bool)\n"
        "print(*{'yaml', 'pygments', 'tree_sitter', 'judge.programs.python_2'} & set(sys.modules))"
    )
    for _ in range(2):
        loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert loaded.stdout.split() == []
