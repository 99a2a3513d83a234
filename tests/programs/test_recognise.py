import pytest

from judge.programs.definitions import language_named, load_languages
from judge.programs.recognise import AmbiguousProgramError, NoProgramError, recognise

C_MAIN = "int main() { return 0; }"


def program_of(files, forced=None, **more):
    languages = load_languages()
    files = {name: text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
    return recognise("it", "it", files, languages, forced and language_named(forced, languages), **more)


@pytest.mark.parametrize(
    ("name", "source", "language", "built_as"),
    [
        ("My File.CC", C_MAIN, "cpp", "main.cpp"),
        ("A.C", C_MAIN, "c", "main.c"),
        ("A.C", "#include <iostream>", "cpp", "main.cpp"),
        ("random.py3", "print(1)", "python", "main.py3"),
        ("a.pypy", "print(1)", "pypy", "main.pypy"),
        ("a.js", "import fs from 'fs';", "javascript", "main.mjs"),
        ("a.java", "public class B { public static void main(String[] a) {} }", "java", "B.java"),
    ],
)
def test_a_lone_file_is_built_under_a_name_that_its_toolchain_accepts(name, source, language, built_as):
    program = program_of({name: source})
    assert (program.language.id, program.main, program.sources) == (language, built_as, (built_as,))
    assert program.in_own_words(f"{built_as}:1") == f"{name}:1"


def test_included_sources_and_copies_are_not_compiled_twice():
    files = {"a.c": '#include "b.c"\n' + C_MAIN, "b.c": "int b;", "c.c": "int c;", "old/c.c": "int c;"}
    assert program_of(files).sources == ("a.c", "c.c")


def test_the_script_that_imports_the_others_is_the_program():
    program = program_of({"go.py": "import lib", "lib.py": "print(input())", "notes.pdf": ""})
    assert program.sources == ("go.py", "lib.py") and not program.notes


def test_a_unit_test_is_never_the_program():
    program = program_of({"a.py": "print(3)", "test_a.py": "import a\nprint(4)"})
    assert [program.in_own_words(name) for name, _ in program.files] == ["a.py"]


def test_a_class_named_like_a_test_may_be_the_only_driver():
    files = {"Sum.java": "class Sum {}", "SumTest.java": "class SumTest { static void main(String[] a) {} }"}
    assert program_of(files).entry_class == "SumTest"


def test_a_source_under_another_name_wins_over_its_shell_script():
    assert program_of({"run.sh": "python3 a", "a": "print(input())"}).language.id == "python"


def test_the_file_that_is_asked_for_wins_even_if_another_imports_it():
    program = program_of({"go.py": "import lib", "lib.py": "x = 1"}, among=["lib.py"])
    assert program.notes == ("ran lib.py, not go.py",)


def test_two_programs_need_an_entry():
    files = {"x/a.py": "print(1)", "x/b.py": "print(2)"}
    with pytest.raises(AmbiguousProgramError, match=r"x/a\.py, x/b\.py"):
        program_of(files)
    assert program_of(files, entry=["B.*"]).notes == ("ran x/b.py, not x/a.py",)


def test_a_shell_script_counts_only_when_there_is_nothing_else():
    assert program_of({"run.sh": "./a", "a.c": C_MAIN}).language.id == "c"
    assert program_of({"run.sh": "echo"}).language.id == "shell"


def test_a_forced_language_takes_the_files_of_its_kin():
    assert program_of({"a.py": "print(1)", "b.c": C_MAIN}, "pypy").language.id == "pypy"


def test_no_source_is_no_program():
    with pytest.raises(NoProgramError, match=r"essay\.pdf"):
        program_of({"essay.pdf": b"%PDF-1.4\0"})
