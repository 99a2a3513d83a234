"""Each program adds two numbers, and was written for another compiler."""

import platform
from pathlib import Path

import pytest
from support import grade_one, pairs, require, write

from judge.core.program import WarningKind
from judge.programs.lenient.fixes import table

pytestmark = pytest.mark.slow

STDIO = "#include <cstdio>\n"
READ, PRINT = 'scanf("%d%d",&a,&b);', 'printf("%d\\n",a+b);'
SUM = f"int a,b;{READ}{PRINT}"

# Name, source, and words of one of its accommodations.
REFUSED = [
    ("gets.cpp", STDIO + f'char s[99];int main(){{int a,b;gets(s);sscanf(s,"%d%d",&a,&b);{PRINT}}}', "C++11"),
    (
        "gets_and_new.cpp",
        STDIO + 'auto f(){return 0;}\nint main(){char s[9];gets(s);printf("%d\\n",s[0]+s[2]-96+f());}',
        "gets",
    ),
    (
        "data.cpp",
        STDIO + '#include <array>\nusing namespace std;\nint data[2];\nint main(){scanf("%d%d",data,data+1);'
        'printf("%d\\n",data[0]+data[1]);}',
        "C++14",
    ),
    (
        "pointer.cpp",
        "#include <iostream>\nchar s[9],t[9];\nint main(){std::cin>>(s+1)>>(t+1);std::cout<<s[1]+t[1]-96;}",
        "C++14",
    ),
    (
        "between.cpp",
        "#include <istream>\n#include <optional>\n#include <cstdio>\nvoid f(std::istream&in,char*s){in>>s;}\n"
        f"std::optional<int> o;\nint main(){{{SUM}}}",
        "C++17",
    ),
    ("pairs.cpp", STDIO + f"#include <utility>\nint main(){{{SUM}std::make_pair<int,int>(a,b);}}", "C++98"),
    ("keyword.cpp", STDIO + f"int requires;\nint main(){{{SUM}}}", "C++14"),
    (
        "globals.cpp",
        STDIO + "#include <math.h>\n#include <ctime>\nstruct P{int y1;} p;\nint time[2], y1;\n"
        'int main(){scanf("%d%d",time,&p.y1);y1=p.y1;printf("%d\\n",time[0]+y1+("time"[4]));}',
        "`time`",
    ),
    (
        "next.cpp",
        STDIO + "#include <array>\nusing namespace std;\nint next[2], size;\nint main(){array<int,2> v;"
        'size=v.size();scanf("%d%d",next,&*std::next(v.begin()));printf("%d\\n",next[0]+v[1]+size-2);}',
        "`next`",
    ),
    (
        "headers.cpp",
        "int main(){int a,b,c[2];memset(c,0,8);std::sort(c,c+2);" + READ + "a+=INT_MAX*c[0];" + PRINT + "}",
        "<algorithm>",
    ),
    (
        "loose.cpp",
        STDIO + f"#include <cstdlib>\nint main(){{int*p=malloc(4);char c[]={{200}};{SUM}}}",
        "-fpermissive",
    ),
    (
        "studio.cpp",
        '#include "StdAfx.h"\n#include <conio.h>\n#include <Math.h>\nint _tmain(int argc, _TCHAR* argv[]){'
        'char s[9],t[9];unsigned __int64 b;scanf_s("%s %I64u",s,9,&b);\n'
        'printf("%s\\n",strrev(itoa(s[0]-48+b+0i64,t,10)));getch();return 0;}',
        "StdAfx.h",
    ),
    (
        "each.cpp",
        STDIO + "#include <exception>\n__declspec(noinline) "
        'int zero(int n=0){if(n)throw std::exception("no");return 0;}\n'
        "int main(){int a=0,b=zero(),v[]={1,2};for each (int x in v)a+=x;" + PRINT + "_fcloseall();}",
        "for each",
    ),
    ("turbo.cpp", "#include <iostream.h>\nvoid main(){int a,b;cin>>a>>b;cout<<a+b;return;}", "void"),
    (
        "inline.c",
        f"#include <stdio.h>\ninline int f(int n){{return n?f(n-1)+f(n/2):0;}}\n"
        f"int(*volatile g)(int)=f;int main(){{{SUM}}}",
        "C89",
    ),
    ("getline.c", f"#include <stdio.h>\nint getline(char*s){{return 0;}}\nint main(){{{SUM}}}", "`getline`"),
    ("max.c", '#include <stdio.h>\nint main(){printf("%d",max(3,1));}', "max"),
    ("really_cpp.c", STDIO + f"int main(){{{SUM}}}", "C++"),
    ("print.py", "print sum(map(int,raw_input().split())) # é", "Python 2"),
    (
        "Old.java",
        "class Old { public static void main(String[] x) { int _ = 3; System.out.println(_); } }",
        "Java 8",
    ),
    (
        "template.cpp",
        f'#include "/home/me/dump.hpp" // mine\n#include <pretty.h>\nint main(){{{SUM}}}',
        "without pretty.h",
    ),
    (
        "Imports.java",
        "import com.sun.xml.internal.ws.Next;\nimport org.lib.*;\nimport javafx.util.Pair;\nclass Imports {\n"
        "public static void main(String[] x) { System.out.println(new Pair<>(1, 3).getValue()); } }",
        "without org.lib.*",
    ),
    (
        "threads.c",
        f"#include <stdio.h>\n#include <omp.h>\nint main(){{omp_set_num_threads(2);{SUM}}}",
        "-fopenmp",
    ),
]
MISBEHAVING = [
    (
        "format.cpp",
        STDIO + 'int main(){long long a=0,b=0;scanf("%I64d%I64d",&a,&b);\nprintf("%I64d\\n",a+b);}',
        "%lld",
        2,
    ),
    ("void.c", f"#include <stdio.h>\nvoid\nmain(int c,char**v){{{SUM}}}", "void main", 2),
    ("no_return.cpp", STDIO + f"int solve(){{{SUM}\n}}\nint main(){{solve();}}", "`return`", 3),
    (
        "value.cpp",
        STDIO
        + 'int f(int n){if(n==0)return 3;f(n-1);\n}\nint main(){int a;scanf("%d",&a);printf("%d",f(a));}',
        "`return`",
        2,
    ),
    (
        "mixed.cpp",
        STDIO
        + '#include <iostream>\nint main(){std::ios::sync_with_stdio(0);int a,b=9;std::cin>>a;scanf("%d",&b);'
        + PRINT
        + "}",
        "in step",
        3,
    ),
    (
        "macros.cpp",
        STDIO
        + "#include <iostream>\n#define UNTIE \\\nstd::ios::sync_with_stdio(0)\n"
        + "#define FAST UNTIE\n#define sf scanf\n"
        + 'int main(){FAST;int a,b=9;std::cin>>a;sf("%d",&b);'
        + PRINT
        + "}",
        "in step",
        4,
    ),
    ("step.cpp", STDIO + 'int main(){int a=2;a = a++;printf("%d",a);}', "`i++`", 2),
    ("module.py", "import string\nprint(sum(map(int, string.split('1 2'))))", "Python 2", 2),
    ("indexed.py", "row = map(int, '1 2'.split())\nprint(row[0] + row[1])", "Python 2", 2),
    ("chevron.py", "import sys\nprint >>sys.stdout, 7 / 2", "Python 2", 2),
    ("names.py", "a, b = 7 / 7, 5 / 2\nfor _ in xrange(1): print(a + b)", "Python 2", 2),
]


@pytest.fixture(autouse=True)
def toolchains():
    require("gcc", "g++", "javac", "python2")


@pytest.mark.parametrize(("name", "source", "words"), REFUSED, ids=[each[0] for each in REFUSED])
def test_what_strict_refuses_lenient_accepts_and_both_say_why(build, one_worker, name, source, words):
    strict = build(name, source)
    assert strict.failure.startswith(f"{name}:") and "--lenient" in strict.failure, strict.failure
    assert strict.would_accept and words in strict.failure
    result = grade_one(name, source, lenient=True, workers=one_worker)
    assert result.accepted, result
    assert words in " ".join(result.accommodations) and Path(name).read_text() == source


@pytest.mark.parametrize(
    ("name", "source", "words", "line"), MISBEHAVING, ids=[each[0] for each in MISBEHAVING]
)
def test_what_compiles_and_then_fails_is_warned_of_and_mended(build, one_worker, name, source, words, line):
    assert str(build(name, source).warnings[0]).startswith(f"{name}:{line}: ")
    assert not grade_one(name, source, workers=one_worker).accepted
    (accommodation,) = build(name, source, second_chance=True).accommodations
    assert words in accommodation
    assert grade_one(name, source, lenient=True, workers=one_worker).accepted


def test_a_sound_program_gets_the_strict_build(build):
    source = STDIO + f'// void main() {{ printf("%I64d"); }}\nint main(){{{SUM}}}'
    strict, lenient = build("a.cpp", source), build("a.cpp", source, second_chance=True)
    assert (lenient.folder, lenient.accommodations, lenient.warnings) == (strict.folder, (), ())


def test_every_stand_in_compiles_beside_all_the_others(build):
    preludes = "".join(dict.fromkeys(table("windows").values()))
    for name in ("all.c", "all.cpp"):
        assert not build(name, preludes * 2 + table("headers")["conio.h"] + "int main(void) {}").failure


def test_lines_stay_true_under_every_kind_of_change(build, one_worker):
    source = (
        '#include "stdafx.h"\n#include <math.h>\nint y1;\nvoid\nmain()\n{\n__int64 a[1]; memset(a, 0, 8);\n'
        'printf("%I64d\\n", a[0] + __LINE__ - 5);\n}\n'
    )
    assert grade_one("a.cpp", source, lenient=True, workers=one_worker).accepted
    failed = build("a.cpp", source.replace("__LINE__", "slip"), lenient=True)
    assert failed.failure.startswith("a.cpp:8:") and "slip" in failed.failure


def test_a_slip_of_the_pen_is_not_blamed_on_a_dialect(build):
    failed = build("a.cpp", STDIO + "int main() {\n  int a = 1\n}")
    assert failed.failure.startswith("a.cpp:4:") and "--lenient" not in failed.failure
    assert not failed.would_accept


def test_formats_and_unset_variables_are_warned_of_with_their_lines(build):
    built = build(
        "a.c", '#include <stdio.h>\nint main(void) {\nint n;\nprintf("%d", n);\nprintf("%d", 1.5);\n}'
    )
    assert [(each.kind, each.line) for each in built.warnings] == [
        (WarningKind.FORMAT, 5),
        (WarningKind.UNDEFINED, 4),
    ]


def test_a_loop_that_oversteps_is_told_in_plain_words(build):
    source = "int t[99];\nint main(int c, char **v) {\nfor (int i = 0; i < 100; i++) t[i] = i / c;\n}"
    assert "a.c:3: in its last rounds, this loop goes past" in str(build("a.c", source).warnings[0])


def test_the_judges_own_warnings_never_become_errors(build):
    write("languages.yaml", "c: {flags: -Werror}")
    assert not build("a.c", '#include <stdio.h>\nint main(void) { printf("%d", 1L); }').failure


def test_without_python_2_strict_says_so_and_lenient_blames_nobody(one_worker):
    write("languages.yaml", "python2: {compile: [no-such-python2], run: [no-such-python2]}")
    strict = grade_one("a.py", "print 3", workers=one_worker)
    assert strict.verdict == "CE" and "looks like Python 2" in strict.message
    assert grade_one("a.py", "print 3", lenient=True, workers=one_worker).verdict == "JE"
    assert grade_one("b.py", "print(3", lenient=True, workers=one_worker).verdict == "CE"


def test_a_java_program_that_searches_its_folder_finds_the_test(one_worker):
    source = """
        import java.io.*;
        class A { public static void main(String[] x) throws Exception {
            File here = new File("."), found = here.listFiles((folder, name) -> name.matches("sum.*"))[0];
            java.util.Scanner in = new java.util.Scanner(found);
            System.out.println(in.nextInt() + in.nextInt());
        } }"""
    result = grade_one("A.java", source, lenient=True, workers=one_worker)
    assert result.accepted and "search of a folder" in result.accommodations[0], result
    cause = grade_one("A.java", source, workers=one_worker).cause
    assert cause.kind == "opens-file" and cause.message.startswith("A.java:3: `listFiles`")


def test_a_missing_header_of_its_own_is_reported_as_the_user_wrote_it(build):
    failed = build("a.c", '#include "MyLib.h"', lenient=True)
    assert failed.failure.startswith("a.c:1:") and not failed.accommodations


def test_an_absent_library_that_is_used_is_still_an_error_on_its_import(build):
    source = "import org.lib.Big;\nclass A { public static void main(String[] x) { new Big(); } }"
    failed = build("A.java", source, lenient=True)
    assert failed.failure.startswith("A.java:1:") and not failed.accommodations


def test_csharp_does_without_an_unused_namespace(one_worker):
    require("mcs")
    source = "\ufeffusing System.Data.Odbc;\nclass A { static void Main() { System.Console.Write(3); } }"
    assert grade_one("a.cs", source, lenient=True, workers=one_worker).accepted


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs x86-64")
@pytest.mark.parametrize(
    ("code", "words"),
    [
        ('char*p=new char[9];void f(){__asm__("movl %0, %%esp\\n"::"r"(p));}', "change of stack"),
        ("char x[2000000000],y[2000000000],z[2000000000];void f(){x[1]=y[1]=z[1]=1;}", "past 2 GiB"),
    ],
)
def test_what_the_assembler_or_the_linker_refuses(one_worker, code, words):
    result = grade_one("a.cpp", f"{STDIO}{code}\nint main(){{f();{SUM}}}", lenient=True, workers=one_worker)
    assert result.accepted and words in result.accommodations[0], result


@pytest.mark.parametrize("opening", ["", 'freopen("a.in","r",stdin);'])
def test_a_program_that_waits_for_the_last_newline_is_given_it(one_worker, opening):
    tests = pairs(("1 2", "3"), ("2 2\n", "4"), ("3 2", "5"))
    source = f"#include <stdio.h>\nint main(){{{opening}int a,b;{READ}while(getchar()!=10);{PRINT}}}"
    options = {"workers": one_worker, "time_limit": 0.2}
    assert grade_one("a.c", source, tests, fail_fast=True, **options).verdict == "TLE"
    result = grade_one("a.c", source, tests, lenient=True, **options)
    assert result.accepted and "newline" in result.accommodations[-1], result


@pytest.mark.parametrize("name", ["'in.txt'", "sys.argv[1]"])
def test_a_program_that_cuts_off_each_lines_newline_is_given_the_last(one_worker, name):
    source = f"import sys\nprint(sum(map(int, open({name}).readline()[:-1].split())))"
    tests = pairs(("1 20", "21"))
    result = grade_one("a.py", source, tests, lenient=True, workers=one_worker)
    assert result.accepted and "newline" in result.accommodations[-1], result


@pytest.mark.parametrize("source", ["print(len(open(0).read()))", "print(len(open(0).read()[:-1]) + 1)"])
def test_a_program_that_does_without_the_last_newline_gets_the_test_as_it_is(one_worker, source):
    result = grade_one("a.py", source, pairs(("1 2", "3")), lenient=True, workers=one_worker)
    assert result.accepted and not result.accommodations


@pytest.mark.parametrize(
    "source",
    [
        "row = map(int, '1 2'.split())\nrow = list(row)\nprint(row[0] + row[1])",
        "row = map(int, '1 2'.split())\ndef add(row): return row[0] + row[1]\nprint(add([*row]))",
        "from fractions import *\nfrom math import gcd\nprint(gcd(3, -6))",
    ],
)
def test_sound_python_3_is_left_alone(build, source):
    built = build("a.py", source, second_chance=True)
    assert not built.accommodations and not built.warnings


def test_a_member_that_is_given_the_next_number_is_left_alone(build):
    source = "struct N { int id; } n, *p = &n;\nint main() { int id = 3; p -> id = id++; n . id = id++; }"
    built = build("a.cpp", source, second_chance=True)
    assert not built.accommodations and not built.warnings


def test_what_python_3_has_dropped_is_put_back(one_worker):
    source = "from time import clock\nfrom fractions import *\nclock()\nprint(-gcd(6, -3), end='')"
    assert grade_one("a.py", source, workers=one_worker).verdict == "RE"
    result = grade_one("a.py", source, lenient=True, workers=one_worker)
    assert result.accepted and len(result.accommodations) == 2, result


def test_a_new_delphi_project_is_built(one_worker):
    require("fpc")
    source = (
        "program A;\n{$APPTYPE CONSOLE}\n{$R *.res}\nuses System.SysUtils;\nbegin write(IntToStr(3)) end."
    )
    assert grade_one("a.dpr", source, lenient=True, workers=one_worker).accepted


def test_a_delphi_program_gets_delphis_integers(one_worker):
    require("fpc")
    source = "{$APPTYPE CONSOLE}\nvar a, b: integer;\n"
    source += "begin read(a, b); a := a * 99999; writeln(a div 99999 + b) end."
    assert grade_one("a.pas", source, workers=one_worker).verdict == "WA"
    assert grade_one("a.pas", source, lenient=True, workers=one_worker).accepted
