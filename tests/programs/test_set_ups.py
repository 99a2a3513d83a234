"""Right programs that depend on how their author's machine is set up, or on how their file was saved."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

import pytest
from support import ADD_C, ADD_PY, grade_one, pairs, require, write, write_all, zipped

import judge

pytestmark = pytest.mark.slow

USES_THREE = '#include <stdio.h>\n#include <lib/all>\nint main(void) { printf("%d\\n", THREE); }'
LIBRARY = {
    "lib/all": "#include <lib/three>",
    "lib/three": '#include "lib/three.h"',
    "lib/three.h": "#define THREE 3",
}


@pytest.fixture(autouse=True)
def toolchains():
    require("gcc", "g++")


def test_a_windows_1252_source_is_not_taken_for_chinese():
    result = grade_one("a.py", 'print("informação")'.encode("cp1252"), pairs(("", "informação\n")))
    assert result.accepted and result.notes == ("a.py was converted from cp1252 to UTF-8",)


def test_a_gbk_source_agrees_with_a_gbk_answer():
    source = '#include <stdio.h>\nint main(){puts("不是闰年");}'.encode("gbk")
    assert grade_one("a.c", source, pairs((b"", "不是闰年\n".encode("gbk")))).accepted


def test_an_encoding_can_be_stated():
    assert grade_one("a.py", 'print("да")'.encode("cp1251"), pairs(("", "да\n")), encoding="cp1251").accepted


@pytest.mark.parametrize("language", ["python", "pypy"])
def test_python_prints_and_reads_integers_of_any_length(language):
    require("pypy3")
    source = f"print(10**5000 + {'1' * 5000} * 0)"
    assert grade_one("a.py", source, pairs(("", "1" + "0" * 5000 + "\n")), language=language).accepted


def test_a_lone_source_takes_its_neighbours_unless_confinement_is_required():
    write_all(
        {"a.c": USES_THREE, **LIBRARY, "a.py": "from b import three\nprint(three)", "b.py": "three = 3"}
    )
    for sandbox, verdicts in (("auto", ["AC", "AC"]), ("required", ["CE", "RE"])):
        result = judge.grade(pairs(), ["a.c", "a.py"], sandbox=sandbox)
        assert [each.verdict for each in result.submissions] == verdicts


def test_the_reference_is_never_taken_along():
    write_all({"a.py": "import right", "right.py": ADD_PY, "gen.py": "print(1, 2)"})
    found = judge.stress(None, "a.py", generator="gen.py", reference="right.py", cases=1)
    assert found.counterexample.verdict == "RE"


def test_a_header_without_an_extension_belongs_to_a_programs_folder():
    (result,) = judge.grade(pairs(), write_all({"a.c": USES_THREE, **LIBRARY}, "program")).submissions
    assert result.accepted, result


@pytest.mark.parametrize("named_by", ["CPLUS_INCLUDE_PATH", "-I", "-isystem "])
def test_the_users_library_is_found_and_an_edit_to_it_is_seen(monkeypatch, named_by):
    write_all(LIBRARY, "my library")
    if named_by.startswith("-"):
        write("languages.yaml", f"cpp:\n  flags: {named_by}'my library'")
    else:
        monkeypatch.setenv(named_by, f"{Path('my library').absolute()}:")
    assert grade_one("a.cpp", USES_THREE).accepted
    write("my library/lib/three.h", "#define THREE 4")
    assert grade_one("a.cpp", USES_THREE).verdict == "WA"


def test_a_library_folder_does_not_lead_to_the_answers(monkeypatch):
    source = '#include <stdio.h>\nint main(void) { printf("%d\\n",\n#include <ANSWER>\n); }'
    for folder, answer in ((Path.cwd(), "tests/1.ans"), (pairs().absolute(), "1.ans")):
        monkeypatch.setenv("CPATH", str(folder))
        assert grade_one("a.c", source.replace("ANSWER", answer)).verdict == "CE"


def test_a_header_that_confinement_refuses_is_named_with_the_setting():
    header = write("elsewhere/three.h", "#define THREE 3").absolute()
    message = grade_one("a.c", f'#include "{header}"\n' + ADD_C).message
    assert "confinement refused" in message and "three.h" in message and "`readable`" in message


def test_the_users_site_packages_are_found(monkeypatch):
    require("/usr/bin/python3")
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    monkeypatch.setenv("PYTHONUSERBASE", str(Path("base").absolute()))
    said = subprocess.run(
        ["python3", "-m", "site", "--user-site"], capture_output=True, text=True, check=True
    )
    write(Path(said.stdout.strip(), "installed.py"), "three = 3")
    assert grade_one("a.py", "import installed\nprint(installed.three)", sandbox="required").accepted


def test_flags_can_choose_rusts_edition():
    require("rustc")
    write("languages.yaml", "rust: {flags: --edition=2015}")
    assert grade_one("a.rs", 'fn main() { let dyn = 3; println!("{}", dyn); }').accepted


def test_a_huge_initialised_array_is_told_the_limit():
    result = grade_one("a.c", "int a[75000000] = {1};\nint main(int n, char **v) { return a[n]; }")
    assert result.verdict == "CE" and "limit of 256 MiB" in result.message, result.message


def test_an_archive_is_a_candidate_whatever_its_name():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.add(write("work/sum.txt", ADD_C))
    files = {
        "one": zipped({"src/a.py": ADD_PY, "__MACOSX/src/._a.py": "junk"}),
        "two.someone": packed.getvalue(),
    }
    result = judge.grade(pairs(), [write(*each) for each in files.items()])
    assert [(each.verdict, each.language) for each in result.submissions] == [("AC", "python"), ("AC", "c")]


def test_a_guess_of_c_gives_way_to_cpp_even_when_strict():
    result = grade_one("a", ADD_C.replace("int a,b;", "int a,b; bool unused = new int;"))
    assert result.accepted and "taken for C" in result.notes[0] and "C++" in result.accommodations[0]


def test_one_students_file_name_never_reaches_anothers_log():
    source = "#warning hello\n" + ADD_C
    assert "ada.c" in grade_one("ada.c", source).compile_log
    assert "ada.c" not in grade_one("bob.c", source).compile_log


@pytest.mark.usefixtures("own_processes")  # A worker asks where a tool is only once.
def test_a_submitted_languages_file_runs_nothing_when_confinement_is_required(cli, tmp_path, monkeypatch):
    tests, marker = pairs().absolute(), tmp_path / "ran"
    locate = f"open('{marker}', 'w'); import sys; print(sys.executable)"
    write_all(
        {"src/a.py": ADD_PY, ".git/HEAD": "", "languages.yaml": f'python: {{locate: [-c, "{locate}"]}}'},
        "clone",
    )
    monkeypatch.chdir("clone")
    for candidate in ([os.curdir], ["src/a.py"], ["--batch", os.pardir + "/clone"]):
        done = cli("grade", tests, *candidate, "--sandbox", "required")
        assert "AC" in done.verdicts and "ignored" in done.out + done.err and not marker.exists(), candidate
    done = cli("grade", tests, os.curdir)
    assert "in use" in done.out + done.err and marker.exists()
    marker.unlink()
    cli("grade", tests, os.curdir, "--sandbox", "required", "--languages", "languages.yaml")
    assert marker.exists()
