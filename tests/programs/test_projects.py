"""Folders that are built by their own tool."""

import hashlib
import http.server
import json
import os
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
from support import ADD_C, ADD_PY, grade_one, pairs, require, write, write_all, zipped

import judge
from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_program

slow = pytest.mark.slow
SCALED = ADD_C.replace("a+b", "scaled(a+b)").replace("int main", "int scaled(int);\nint main")
MADE = {
    "src/main.c": SCALED,
    "src/scaled.c": "int scaled(int n) { return n * SCALE; }",
    "src/old.c": "int scaled(int n) { return 0; }",
    "Makefile": "prog: src/main.o src/scaled.o\n\tcc -o prog $^\nCFLAGS = -DSCALE=1\n",
}
MANIFEST = '[package]\nname = "sum"\nversion = "0.1.0"\nedition = "2024"\n'
USING_A_CRATE = {
    "Cargo.toml": MANIFEST + '[dependencies]\nthree = "1"\n',
    "src/main.rs": 'fn main() { println!("{}", sum::value()); }',
    "src/lib.rs": "pub fn value() -> i32 { three::THREE }",
    "examples/try.rs": "fn main() {}",
}
CRATE = {
    "Cargo.toml": '[package]\nname = "three"\nversion = "1.0.0"\n',
    "src/lib.rs": "pub const THREE: i32 = 3;",
}


def graded(workers, files, **options):
    result = judge.grade(pairs(), write_all(files, "work"), workers=workers, sandbox="required", **options)
    return result.submissions[0]


@pytest.mark.parametrize(
    ("files", "tool"),
    [
        ({"a.c": ADD_C, "Makefile": ""}, "make"),
        ({"hw/a.c": ADD_C, "hw/Makefile": "", "hw/CMakeLists.txt": "", "notes.txt": ""}, "cmake"),
        (USING_A_CRATE | {"Makefile": "", "vendor/x/Cargo.toml": "", "vendor/x/main.c": ADD_C}, "cargo"),
        ({"a.py": ADD_PY, "Makefile": "test:\n\tpytest\n"}, None),
        ({"a.c": ADD_C, "report/Makefile": ""}, None),
    ],
)
def test_which_tool_builds_a_folder(files, tool):
    project = load_program(write_all(files, "work"), load_languages()).project
    assert (project and project.tool.id) == tool


def test_what_an_earlier_build_left_and_the_tests_are_not_given_to_the_tool():
    left = {"prog": b"\x7fELF", "src/main.o": b"\x7fELF", "b/CMakeCache.txt": "", "t/1.in": "", "t/1.ans": ""}
    program = load_program(write_all(MADE | left | {"given.o": b"\x7fELF"}, "work"), load_languages())
    assert set(dict(program.project.files)) == {*MADE, "given.o"}


def test_a_class_with_makefiles(one_worker):
    require("make")
    write("class/ann.zip", zipped({f"hw/{name}": text for name, text in MADE.items()}))
    write_all({"a.c": ADD_C, "Makefile": "all:\n\tclang-3 a.c\n"}, "class/broken")
    chatty = ADD_C.replace("return", '\n#ifdef LOCAL\nputs("done");\n#endif\nreturn')
    write_all({"a.c": chatty, "Makefile": "all:\n\tcc -DLOCAL a.c\n"}, "class/debug")
    write_all(MADE | {"src/scaled.c": "int n;\nslip"}, "class/slip")
    ann, broken, debug, slip = judge.grade_batch(pairs(), "class", workers=one_worker).submissions
    assert [each.verdict for each in (ann, broken, debug, slip)] == ["AC", "AC", "AC", "CE"]
    assert not ann.notes and all("from its sources alone" in each.notes[-1] for each in (broken, debug))
    assert "src/scaled.c:2" in slip.message and "executable" not in slip.message


def test_of_several_programs_one_must_be_named(one_worker):
    require("make")
    files = {"one.c": "int main(void) { return 0; }", "two.c": ADD_C, "Makefile": "all: one two\n"}
    message = graded(one_worker, files).message
    assert "several programs (one, two)" in message and "pass its executable" in message
    assert graded(one_worker, files, entry="two").accepted


def test_a_build_cannot_read_an_answer(one_worker):
    require("make")
    answer = os.path.abspath(pairs() / "1.ans")
    files = MADE | {"Makefile": f"all:\n\tcc -DSCALE=$$(cat {answer})/3 src/main.c src/scaled.c\n"}
    result = graded(one_worker, files)
    assert result.verdict == "CE" and "Permission denied" in result.compile_log


def test_the_users_own_commands(one_worker):
    files = {"sum.in.py": "print(SUM)", "other.py": "print(0)", "Makefile": ""}
    assert graded(one_worker, files, build="sed s/SUM/3/ sum.in.py > made", run="python3 made").accepted
    script = write_all({"sum.py": "print(SUM)"}, "script")
    assert judge.grade("tests", script, build="sed s/SUM/3/ sum.py > a; mv a sum.py", workers=one_worker).ok
    write("tests/judge.yaml", "build: cc -DSCALE=1 src/main.c src/scaled.c")
    assert judge.grade("tests", write_all(MADE | {"Makefile": ""}, "other"), workers=one_worker).ok


def test_a_run_command_gets_the_tests_arguments_and_runs_beside_its_files(one_worker):
    write_all({"1.args": "'a b'", "1.files/a b": "3", "1.out": "3"}, "tests")
    work = write_all({"bin/show": '#!/bin/sh\ncat "$2"'}, "work")
    assert judge.grade("tests", work, run="./bin/show --now", workers=one_worker).ok


def test_a_build_tool_of_the_users_own(one_worker):
    write("languages.yaml", "mine: {manifests: build.txt, compile: sh build.txt, run: 'cat {build}/made'}")
    assert graded(one_worker, {"build.txt": "echo 3 > made"}).accepted


@slow
def test_cmake(one_worker):
    require("cmake", "make")
    lists = "cmake_minimum_required(VERSION 3.10)\nproject(p C)\nadd_compile_definitions(SCALE=1)\n"
    lists += "add_executable(sum src/main.c src/scaled.c)\n"
    assert graded(one_worker, MADE | {"CMakeLists.txt": lists, "Makefile": ""}).accepted


@slow
def test_cargo_takes_a_vendored_crate_and_says_when_one_is_missing(one_worker, monkeypatch):
    require("cargo")
    monkeypatch.setenv("CARGO_HOME", os.path.abspath("empty"))
    message = graded(one_worker, USING_A_CRATE).message
    assert "three" in message and "no network" in message and "pass its executable" in message
    assert graded(one_worker, {f"vendor/three/{name}": text for name, text in CRATE.items()}).accepted


@slow
def test_cargo_takes_a_crate_from_the_machines_cache_and_no_credentials(one_worker, monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ.get('JUDGE_TEST_NEWEST', '/none')}/bin:{os.environ['PATH']}")
    require("cargo")
    if int(subprocess.getoutput("cargo --version").split(".")[1]) < 70:
        pytest.skip("needs Cargo 1.70, for a sparse index")
    archive = shutil.make_archive(
        "three", "gztar", write_all(CRATE, "crates/three-1.0.0").parent, "three-1.0.0"
    )
    digest = hashlib.sha256(Path(archive).read_bytes()).hexdigest()
    entry = {"name": "three", "vers": "1.0.0", "deps": [], "cksum": digest, "features": {}}
    server = http.server.HTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
    address = f"http://127.0.0.1:{server.server_port}"
    where = json.dumps({"dl": f"{address}/{{crate}}.tar.gz"})
    write_all({"config.json": where, "th/re/three": json.dumps(entry)}, "index")
    mirror = f'[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+{address}/index/"\n'
    home = write_all({"config.toml": mirror, "credentials.toml": ""}, "home").resolve()
    monkeypatch.setenv("CARGO_HOME", str(home))
    files = USING_A_CRATE | {"Cargo.toml": USING_A_CRATE["Cargo.toml"].replace("2024", "2021")}
    files["build.rs"] = f'fn main() {{ assert!(std::fs::read("{home}/credentials.toml").is_err()); }}'
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        subprocess.run(["cargo", "fetch", "--quiet"], cwd=write_all(files, "work"), check=True, timeout=30)
    finally:
        server.shutdown()
        server.server_close()
    result = graded(one_worker, {})
    assert result.accepted, result.compile_log


@slow
def test_go_takes_a_module_from_the_machines_cache(one_worker, monkeypatch):
    require("go")
    module = "module example.test/three\n"
    cached = {
        "example.test/three@v1.0.0/go.mod": module,
        "example.test/three@v1.0.0/three.go": "package three\nconst Three = 3\n",
        "cache/download/example.test/three/@v/v1.0.0.mod": module,
        "cache/download/example.test/three/@v/v1.0.0.ziphash": "h1:" + "A" * 43 + "=",
    }
    monkeypatch.setenv("GOMODCACHE", os.path.abspath(write_all(cached, "modules")))
    main = 'package main\nimport ("fmt"; "example.test/three")\nfunc main() { fmt.Println(three.Three) }\n'
    files = {"go.mod": "module sum\ngo 1.99\nrequire example.test/three v1.0.0\n", "cmd/sum/main.go": main}
    result = graded(one_worker, files)
    assert result.accepted, result.compile_log


@slow
@pytest.mark.parametrize(
    ("tool", "name", "source"),
    [
        (
            "tsc",
            "a.ts",
            'import * as fs from "fs";\nenum Z { Ero }\nconsole.log(fs.readFileSync(0).length - 1 + Z.Ero)',
        ),
        ("zig", "a.zig", 'pub fn main() void { _ = @import("std").posix.system.write(1, "3\\n", 2); }'),
        ("dotnet", "a.cs", "Console.WriteLine(Console.ReadLine()!.Split().Sum(int.Parse));"),
    ],
)
def test_the_newer_languages(one_worker, tool, name, source):
    require(tool)
    result = grade_one(name, source, sandbox="required", workers=one_worker)
    assert result.accepted, result


@slow
def test_mono_is_said_to_be_too_old(one_worker):
    require("mcs")
    write("languages.yaml", "csharp: {flags: -debug}")  # This keeps Mono where .NET is installed.
    assert "Mono is too old" in grade_one("a.cs", "Console.WriteLine(3);", workers=one_worker).message


@slow
def test_rust_2024_is_built_or_the_compiler_is_said_to_be_too_old(monkeypatch):
    newest = Path(os.environ.get("JUDGE_TEST_NEWEST", "none"), "bin")
    source = 'fn main() { if let Some(v) = Some(3) && v > 0 { println!("{v}"); } }'
    require("rustc")
    result = grade_one("a.rs", source, jobs=1)
    assert result.accepted or "too old" in result.message
    if (newest / "rustc").exists():
        monkeypatch.setenv("PATH", f"{newest}:{os.environ['PATH']}")
        assert grade_one("a.rs", source, jobs=1).accepted
