"""conda-forge's newest toolchains, which .ci/toolchains installs. The judge itself runs on that Python."""

import os
from pathlib import Path

import pytest
from support import HDU, ROOT, pairs, write, write_all

pytestmark = pytest.mark.slow


@pytest.fixture
def newest(cli):
    if not os.environ.get("JUDGE_TEST_NEWEST"):
        pytest.skip("needs JUDGE_TEST_NEWEST; see .ci/toolchains")
    prefix = Path(os.environ["JUDGE_TEST_NEWEST"])
    env = {"PATH": f"{prefix}/bin:/usr/bin:/bin", "PYTHONPATH": str(ROOT)}

    def grade(*words):
        launcher = (prefix / "bin/python", "-m", "judge")
        return cli("grade", *words, "--sandbox", "required", env=env, launcher=launcher)

    return grade


def test_the_ports_are_accepted_confined(newest):
    ports = [HDU / "solution.py", *(HDU / "ports" / name for name in ("Bfs.java", "bfs.go", "bfs.js"))]
    done = newest("hdu4528", *ports, "--set", "sample")
    assert done.verdicts == ["AC"] * 4, done.out


def test_what_is_new_in_each_language_is_accepted(newest):
    sources = {
        "compact.java": "record Sum(int value) {}\nvoid main() { IO.println(new Sum(3).value()); }",
        "compact": "void main() {\n    IO.println(3);\n}",
        "pool.py": "import multiprocessing\nif __name__ == '__main__':\n"
        "    with multiprocessing.Pool(1) as pool: print(sum(pool.map(abs, [1, 2])))",
        "hash.js": "console.log(require('crypto').createHash('md5').digest().length - 13);",
    }
    write_all(sources)
    done = newest(pairs(), *sources)
    assert done.verdicts == ["AC"] * 4, done.out


def test_gos_library_is_compiled_once_and_then_shared(newest):
    source = (
        'package main\nimport ("fmt"; "container/ring")\nfunc main() { fmt.Println(ring.New(3).Len()) }\n'
    )
    cache = Path(os.environ["JUDGE_CACHE_DIR"])
    assert newest(pairs(), write("a.go", source)).verdicts == ["AC"]
    before = {path: path.stat().st_mtime_ns for path in cache.glob("*/builds/*/fmt.a")}
    write("languages.yaml", "go: {compile: 'go build -v -o {binary} {sources}'}")
    (second,) = newest("tests", "a.go", "--languages", "languages.yaml").json["submissions"]
    assert second["compile_log"].split() == ["container/ring", "command-line-arguments"]
    assert before and before == {path: path.stat().st_mtime_ns for path in cache.glob("*/builds/*/fmt.a")}
