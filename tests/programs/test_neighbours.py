import os
from pathlib import Path

import pytest
from support import write_all

from judge.programs.definitions import load_languages
from judge.programs.snapshot import load_program


def copied(files, may_copy=lambda path: True):
    write_all(files)
    program = load_program(next(iter(files)), load_languages(), neighbours=may_copy)
    return sorted(program.in_own_words(name) for name, _ in program.files)


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.cpp": '#include "b.h"\n#include <lib/all>',
            "b.h": '#include "c.cpp"',
            "c.cpp": "",
            "lib/all": "#pragma once",
        },
        {"day/main.cpp": '#include "../lib/tree.hpp"\nint main() {}', "lib/tree.hpp": ""},
        {
            "a.py": "import b, os\nfrom p.q import (r,\n s)",
            "b.py": "",
            "p/__init__.py": "",
            "p/q/s.py": "from .. import t",
            "p/t.py": "",
        },
        {
            "A.java": "class A { public static void main(String[] x) { B.f(); } }",
            "B.java": "class B { C c; }",
            "C.java": "",
        },
        {"a.rs": "mod b;\nfn main() {}", "b.rs": ""},
        {"a.js": "require('./b');\nimport c from './c.mjs'", "b/index.js": "", "c.mjs": ""},
        {"a.rb": "require_relative 'b'", "b.rb": ""},
        {"a.php": "<?php require_once __DIR__ . '/b.php';", "b.php": ""},
        {"a.pas": "uses math, b;\nbegin end.", "b.pas": "unit b;"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_only_what_is_included_or_imported_is_copied(files):
    write_all({f"other{Path(next(iter(files))).suffix}": "int main() {}"})
    assert copied(files) == sorted(files)


def test_data_links_and_what_the_caller_refuses_are_left():
    write_all({"1.ans": "3", "01": "#.#\n", "secret.h": "3", "reference.cpp": ""})
    os.symlink("secret.h", "link.h")
    names = ("1.ans", "01", "link.h", "reference.cpp", Path("secret.h").absolute())
    source = "".join(f'#include "{name}"\n' for name in names)
    assert copied({"a.cpp": source}, lambda path: path.name != "reference.cpp") == ["a.cpp"]


def test_another_solution_with_a_library_modules_name_is_left():
    assert copied({"a.py": "import queue\n# import b", "queue.py": "", "b.py": ""}) == ["a.py"]


def test_without_leave_nothing_is_copied():
    assert copied({"a.py": "import b", "b.py": ""}, None) == ["a.py"]
