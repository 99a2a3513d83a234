import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ADD_C, ADD_PY, HDU, grade_one, pairs, require, write, write_all

import judge
from judge.programs.includes import WATCHING

pytestmark = pytest.mark.slow

PORTS = {
    "c": ("gcc", "ports/bfs.c"),
    "cpp": ("g++", "ports/bfs.cpp"),
    "python": ("python3", "solution.py"),
    "pypy": ("pypy3", "solution.py"),
    "java": ("javac", "ports/Bfs.java"),
    "rust": ("rustc", "ports/bfs.rs"),
    "go": ("go", "ports/bfs.go"),
    "javascript": ("node", "ports/bfs.js"),
}
RARER = {
    "csharp": "mcs",
    "kotlin": "kotlinc",
    "pascal": "fpc",
    "ruby": "ruby",
    "php": "php",
    "python2": "python2",
    "scala": "scalac",
    "haskell": "ghc",
    "ocaml": "ocamlopt",
    "d": "gdc",
    "perl": "perl",
    "lua": "lua",
}
JAVA = "public static void main(String[] args) { System.out.println(3); }"


@pytest.mark.parametrize("language", PORTS)
def test_each_port_is_accepted_confined_with_debians_toolchain(cli, language):
    tool, port = PORTS[language]
    require(f"/usr/bin/{tool}")
    # The audit and the demo give the slow reference every set.
    sets, score = (("--set", "edges"), 20) if language == "python" else ((), 100)
    done = cli(
        "grade",
        "hdu4528",
        HDU / port,
        "--language",
        language,
        "--sandbox",
        "required",
        *sets,
        env={"PATH": "/usr/bin:/bin"},
    )
    (submission,) = done.json["submissions"]
    assert (submission["language"], submission["verdict"], submission["score"]) == (language, "AC", score), (
        done.out
    )


def test_doctor_tries_every_toolchain_as_it_is_installed(cli):
    require(*(tool for tool, _ in PORTS.values()), *RARER.values())
    done = cli("doctor")
    passed = {line.split()[1] for line in done.out.splitlines() if line.startswith("ok")}
    assert done.code == 0 and passed >= {*PORTS, *RARER, "landlock", "seccomp", "confinement"}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("random.py", "import random\nprint(random.choice([3]))"),
        ("A.PY", "print(open('/dev/stdin').read() and 3, file=open('/dev/stdout', 'w'))"),
        ("我的 程序 [1] $(x).py", "print(3)"),
        ("-rf.c", ADD_C),
        ("A.C", ADD_C.replace("int a,b;", "int a,b,class;")),
        ("b.C", "#include <iostream>\nint main() { std::cout << 3; }"),
        (
            "pause.c",
            "#include <stdio.h>\n#include <stdlib.h>\nint main(void){\n#ifndef ONLINE_JUDGE\n"
            'puts("debug");\n#endif\nputs("3");fflush(stdout);system("pause");}',
        ),
        (
            "threads.cpp",
            '#include <cstdio>\n#include <thread>\nint main(){std::thread([]{puts("3");}).join();}',
        ),
        (
            "mapped.c",
            "#include <stdio.h>\n#include <sys/mman.h>\n"
            'int main(void){char*p=mmap(0,4,PROT_READ,MAP_PRIVATE,0,0);printf("%d\\n",p[0]+p[2]-96);}',
        ),
        (
            "x.java",
            f"// public class Decoy {{\npackage edu.course.lab1;\n"
            "class Helper { String s = \"class X {\"; char c = '{'; }\n"
            f"public final class Anything {{ {JAVA} }}",
        ),
        ("y.java", f"class Outer {{ static class Inner {{ {JAVA} }} }}"),
        ("z.java", f"public class 解答 {{ {JAVA} }}"),
        ("module.js", "import fs from 'fs';\nconsole.log(fs.readFileSync(0, 'utf8') && 3);"),
        ("script", "#!/bin/sh\r\nread a b\r\necho $((a + b))\r\n"),
    ],
)
def test_ordinary_programs_are_not_hurt(name, source):
    require("g++", "javac", "node")
    result = grade_one(Path(name).absolute(), source.encode())
    assert result.accepted, result


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-le", "utf-8-sig"])
def test_sources_are_converted_and_the_result_says_so(encoding):
    require("gcc", "javac")
    sources = {
        "a.py": '# 求和\r\nprint("和")\r\n',
        "a.c": '#include <stdio.h>\r\nint main(void){puts("和");} // 求和\r\n',
        "A.java": f"// 求和\r\nclass A {{ {JAVA.replace('3', chr(34) + '和' + chr(34))} }}",
    }
    result = judge.grade(
        pairs(("", "和\n")), [write(name, text.encode(encoding)) for name, text in sources.items()]
    )
    assert [(each.verdict, "converted" in each.notes[0]) for each in result.submissions] == [("AC", True)] * 3


@pytest.mark.parametrize(
    "files",
    [
        {
            "src/app.cpp": '#include <cstdio>\n#include "lib.h"\nint main(){printf("%d\\n",three());}',
            "src/lib.cpp": "int three(){return 3;}",
            "include/lib.h": "int three();",
        },
        {
            "run.py": "from lib.maths import three\nprint(three)",
            "lib/maths.py": "three = 3",
            "lib/__init__.py": "",
            "scratch.py": "def broken(:",
        },
        {
            "a/App.java": (
                "package a; public class App { public static void main(String[] x) { "
                "System.out.println(b.Lib.THREE); } }"
            ),
            "b/Lib.java": "package b; public class Lib { public static int THREE = 3; }",
        },
        {
            "main.rs": 'mod lib;\nfn main() { println!("{}", lib::THREE); }',
            "lib.rs": "pub const THREE: i32 = 3;",
        },
        {
            "main.go": 'package main\nimport "fmt"\nfunc main() { fmt.Println(three) }',
            "lib.go": "package main\nconst three = 3",
        },
        {
            "app.js": "console.log(require('./lib').three);",
            "lib.js": "exports.three = 3;",
            "run.sh": "node app.js",
        },
    ],
    ids=["cpp", "python", "java", "rust", "go", "javascript"],
)
def test_a_folder_is_one_program(files):
    require("g++", "javac", "rustc", "go", "node")
    (result,) = judge.grade(pairs(), write_all(files, "program")).submissions
    assert result.accepted, result


def test_a_folder_of_two_programs_is_refused_until_one_is_named(cli):
    folder = write_all({"a.py": "print(3)", "b.py": "print(4)"}, "program")
    done = cli("grade", pairs(), folder)
    assert done.code == 2 and "a.py, b.py" in done.err
    assert cli("grade", "tests", folder, "--entry", "a.py").verdicts == ["AC"]


def test_compile_errors_use_the_users_file_name():
    require("gcc", "javac")
    sources = {"mine.py": "print(3", "mine.c": "int main( {", "Mine.java": "class Mine {}"}
    python, c, java = judge.grade(pairs(), [write(*each) for each in sources.items()]).submissions
    assert [(each.verdict, each.score) for each in (python, c, java)] == [("CE", 0)] * 3
    assert (
        "mine.py" in python.compile_log
        and "SyntaxError" in python.message
        and "mine.c:1" in c.message
        and "main" in java.message
    )


def test_executables_and_command_lines(cli):
    require("gcc")
    subprocess.run(["gcc", "-o", "built", write("a.c", ADD_C)], check=True)
    write("args.py", "import sys\nprint(sys.argv[1])")
    done = cli(
        "grade",
        pairs(),
        "built",
        "python3 args.py 3",
        write("broken", b"\x7fELF junk"),
        "--command",
        "./built",
        "--command",
        "awk '{ print $1 + $2 }'",
    )
    assert done.verdicts == ["AC", "AC", "CE", "AC", "AC"]


def test_a_missing_toolchain_is_je_and_the_others_are_graded(cli):
    done = cli("grade", pairs(), write("a.c", ADD_C), write("a.py", ADD_PY), env={"PATH": "/nonexistent"})
    assert done.code == 3 and done.verdicts == ["JE", "AC"] and "apt install gcc" in done.out
    assert done.json["submissions"][0]["score"] is None


def test_a_language_is_added_and_flags_are_changed_in_yaml(cli):
    require("gcc", "awk")
    write("a.c", '#include <stdio.h>\nint main(void){printf("%d\\n",N);}')
    write("a.awk", "{ print 3 }")
    for number, verdict in ((3, "AC"), (4, "WA")):
        write("mine.yaml", f"awk:\n  extensions: [.awk]\n  run: awk -f {{main}}\nc:\n  flags: -DN={number}\n")
        assert cli("grade", pairs(), "a.awk", "a.c", "--languages", "mine.yaml").verdicts == ["AC", verdict]
    write("mine.yaml", "awk:\n  run: awk -f {mian}\n")
    assert (
        "mine.yaml:2: unknown placeholder {mian}; did you mean 'main'?"
        in cli("doctor", "--languages", "mine.yaml").err
    )


def test_a_virtual_environment_behind_a_shim_works_and_its_project_stays_private(cli, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "project"], check=True)
    write(next(Path("project/lib").glob("python*/site-packages")) / "only_here.py", "three = 3")
    write("project/notes.txt", "private")
    write("manager/shims/python3", '#!/bin/sh\nexec "$CHOSEN" "$@"\n').chmod(0o755)
    env = {
        "PATH": f"{tmp_path}/manager/shims:{os.environ['PATH']}",
        "CHOSEN": f"{tmp_path}/project/bin/python3",
    }
    snoop = write("b.py", f"open('{tmp_path}/project/notes.txt')\nprint(3)")
    assert cli(
        "grade", pairs(), write("a.py", "import only_here\nprint(only_here.three)"), snoop, env=env
    ).verdicts == ["AC", "RE"]


def test_opening_a_missing_file_gets_a_hint():
    require("gcc")
    silent = ADD_C.replace("int a,b;", 'int a,b;if(!freopen("in.txt","r",stdin))return 0;')
    for each in judge.grade(
        pairs(), [write("a.c", silent), write("a.py", "open('data' + '.in')")]
    ).submissions:
        assert (
            "hint:" in each.tests[0].failures[0].message
            and "standard input" in each.tests[0].failures[0].message
        )


def test_a_precompiled_header_is_built_only_when_it_pays_and_changes_nothing(cli, tmp_path):
    require("g++")
    write("languages.yaml", "cpp: {flags: -std=gnu++11}")  # Its header compiles in a third of the time.
    env, plain = {"JUDGE_CACHE_DIR": str(tmp_path / "cache")}, "#include <bits/stdc++.h>\n"
    cli("grade", pairs(), write("lone.cpp", plain + "int main() { std::cout << 3; }"), env=env)
    assert not list(tmp_path.rglob("*.gch"))
    sources = [f"// {index}\n{plain}int main() {{ std::cout << __LINE__; }}" for index in range(2)]
    sources += [plain * 2 + "int main() { std::cout << 3; }", plain + "int main() { nonsense; }"]
    sources += [
        "#define NDEBUG\n" + plain + "int main() { assert(0); std::cout << 3; }",
        "int main() { std::cout << 3; }",
    ]
    names = [write(f"{index}.cpp", source) for index, source in enumerate(sources)]
    done = cli("grade", "tests", *names, env=env)
    assert done.verdicts == ["AC", "AC", "AC", "CE", "AC", "CE"]
    assert len(list(tmp_path.rglob("*.gch"))) == 1
    shutil.rmtree(tmp_path / "cache")


@pytest.mark.parametrize(("peers", "first_with_header"), [((), 4), (WATCHING, 1)])
def test_edits_of_one_source_come_to_share_the_header(build, tmp_path, monkeypatch, peers, first_with_header):
    require("g++")
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "cache"))
    write(
        "languages.yaml", "cpp: {precompile: climits, flags: -H}"
    )  # -H marks a precompiled header with `!`.
    logs = [
        build("a.cpp", f"#include <climits>\nint main() {{ return {n}; }}", peers=peers).log for n in range(5)
    ]
    assert [log.startswith("!") for log in logs] == [edit >= first_with_header for edit in range(1, 6)]
