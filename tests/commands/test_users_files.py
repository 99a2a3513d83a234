"""Nothing of the user's is replaced."""

import ast
import os
from pathlib import Path

import pytest
from support import ADD_PY, ROOT, pairs, write

import judge
from judge.commands import command_line
from judge.commands.command_line import execute
from judge.core import files
from judge.core.results.grade import Interrupted

GRADE = ["./tests", "a.py", "-j1"]
EVERY_REPORT = "--json r.json --html r.html --csv r.csv --junit r.xml --gradescope g.json".split()  # noqa: SIM905


@pytest.fixture(autouse=True)
def problem(in_empty_folder):
    pairs()
    write("a.py", ADD_PY)


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "flag",
    [
        "--json tests/judge.yaml",
        "--csv tests/1.ans",
        "--junit link",
        "--json hard",
        "--html site",
        "--csv marks.csv",
        "--json package.json",
    ],
)
def test_a_report_replaces_no_input_and_no_file_of_anothers(flag):
    write("tests/judge.yaml", "limits: {time: 1}")
    write("site/index.html", "<!doctype html>\n<title>Mine</title>")
    write("marks.csv", "id,name,mark\n1,Ann,9\n")
    write("package.json", '{"name": "x", "scripts": {"output": "make"}}')
    os.symlink("tests/1.in", "link")
    os.link("a.py", "hard")
    before = everything()
    with pytest.raises(judge.UsageError, match="not replaced"):
        execute("grade", [*GRADE, *flag.split()])
    assert everything() == before


def test_reports_are_written_again_with_a_new_cache_but_not_while_they_are_inputs(monkeypatch, tmp_path):
    assert execute("grade", [*GRADE, *EVERY_REPORT]) == 0
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "new-cache"))
    os.link("r.json", "first.json")
    with pytest.raises(judge.UsageError, match="this command reads that file"):
        execute("report", ["first.json", "--json", "r.json", "--for-students"])
    write("edited.json", Path("r.json").read_bytes().replace(b"a.py", b"b.py"))
    assert execute("report", ["edited.json", *EVERY_REPORT]) == 0
    assert all("b.py" in Path(name).read_text() for name in EVERY_REPORT[1::2])


def test_only_an_untouched_file_of_the_judges_is_replaced():
    path = Path("1.in")
    files.write(path, b"1")
    files.write(path, b"2")
    path.write_bytes(b"3")
    for change in (lambda: files.write(path, b"4"), lambda: files.remove(path)):
        with pytest.raises(judge.UsageError, match="has been edited"):
            change()
    assert path.read_bytes() == b"3"


def test_generate_keeps_tests_that_were_written_by_hand():
    judge.new_problem("p")
    last = judge.generate("p", out="out", jobs=1)[-1]
    judge.generate("p", out="out", jobs=1)
    last.answer.write_text("mine")
    with pytest.raises(judge.UsageError, match="not replaced"):
        judge.generate("p", out="out", jobs=1)
    assert last.answer.read_text() == "mine"


def test_infer_keeps_every_earlier_read():
    write("read.py", "# mine")
    judge.infer("tests", out="read.py", jobs=1)
    pairs(("1 2\n", "3\n"), ("-5000 7\n", "-4993\n"))
    judge.infer("tests", out="read.py", jobs=1)
    assert Path("read.py.bak").read_text() == "# mine" and Path("read.py.bak2").exists()


def test_a_partial_result_never_replaces_a_whole_one(monkeypatch):
    execute("grade", [*GRADE, *EVERY_REPORT])
    whole, result = everything(), judge.load_result("r.json")

    def interrupted(call, job):
        raise Interrupted(result)

    monkeypatch.setattr(command_line.Call, "run", interrupted)
    assert execute("grade", [*GRADE, *EVERY_REPORT]) == 130
    assert whole.items() <= everything().items()
    (partial,) = Path("reports").glob("*.json")
    assert judge.load_result(partial).interrupted and judge.load_result(partial).submissions


WRITING = {"write_text", "write_bytes", "write_atomically", "atomic_writer", "unlink", "rename", "rmtree"}
WRITING_BY_MODULE = {
    "os.replace",
    "os.remove",
    "shutil.move",
    "shutil.copy",
    "shutil.copyfile",
    "shutil.copytree",
}
CACHE_AND_SCRATCH = (
    *("core/files.py", "core/store.py", "core/cache.py", "core/archive", "sandbox/", "workers/"),
    *("programs/build_cache.py", "programs/runtime/", "schema/problem_module.py"),
    *("problems/package_files.py", "problems/saved_text.py", "problems/icpc/data.py", "problems/export/"),
    "commands/main.py",
)


def writes(call):
    name = ast.unparse(call.func)
    modes = [each.value for each in call.args[:2] if isinstance(each, ast.Constant)]
    is_opened = name.rpartition(".")[2] == "open" and {"w", "wb", "x", "xb", "a", "ab"} & set(modes)
    return is_opened or name in WRITING_BY_MODULE or name.rpartition(".")[2] in WRITING


def test_only_one_module_writes_outside_the_cache_and_the_scratch_folders():
    found = [
        f"{name}:{node.lineno}"
        for path in (ROOT / "judge").rglob("*.py")
        if not (name := path.relative_to(ROOT / "judge").as_posix()).startswith(tuple(CACHE_AND_SCRATCH))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and writes(node)
    ]
    assert found == []
