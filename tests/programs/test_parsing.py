import pytest

from judge.programs.definitions import language_named, load_languages
from judge.programs.includes import begins_by_including, includes
from judge.programs.jvm_classes import java_classes
from judge.programs.neighbours import stems_imported
from judge.programs.parsing import code_only, string_spans
from judge.programs.python_imports import imported_modules
from judge.programs.telling_warnings import without_idle_definitions

MAIN = "public static void main(String[] args) {}"


@pytest.mark.parametrize(
    ("source", "public", "mains"),
    [
        (f"package a . b; public class C {{ {MAIN} }}", "C", ["a.b.C"]),
        (f'/* public class X {{ */ class A {{ String s = "}}"; class B {{ {MAIN} }} }}', "", ["A$B"]),
        (f"class Test {{ {MAIN} }} public class P {{ {MAIN} }}", "P", ["P", "Test"]),
        ("class A { void f() { main(); } }", "", []),
        (f'class A {{ String s = """\n public class B {{ """; {MAIN} }}', "", ["A"]),
        (f"class A {{ Object o = new Object() {{ {MAIN} }}; }} enum E {{ X; {MAIN} }}", "", ["E"]),
        ("class A { void main() {} } class B { static void main(final String a[]) {} }", "", ["B", "A"]),
        ("import java.util.*;\nvoid main() { IO.println(3); }", "", [""]),
        (f"public class Slip {{ {MAIN[:-1]} int a = ; }} }}", "Slip", ["Slip"]),
    ],
)
def test_java_classes(source, public, mains):
    assert java_classes(source)[:2] == (public, mains)


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("python", "from a import lib", True),
        ("python", "import library\nlib = 1\n'''\nimport lib\n'''", False),
        ("javascript", "require('./lib')", True),
        ("shell", ". ./lib.sh", True),
        ("perl", "require 'lib.pl';", True),
        ("lua", "require 'parts.lib'", True),
    ],
)
def test_imports(language, source, expected):
    assert ("lib" in stems_imported(source, language_named(language, load_languages()))) is expected


@pytest.mark.parametrize("rest", ["", "print 3"], ids=["python 3", "python 2"])
def test_pythons_imports_come_with_their_parents(rest):
    source = f"import a.b as c\nif 1: from ..d import (e,\n f)\nfrom g import *\nfrom . import h\n{rest}"
    assert sorted(imported_modules(source)) == ["..d", "..d.e", "..d.f", ".h", "a", "a.b", "g"]


def test_comments_and_strings_are_found_in_macros_and_raw_strings_too():
    source = '#define F "%d" // é\nauto s = R"(a " b)"; int n = 1\'000; char c = \'"\'; /* x */ n++;'
    code = code_only(source, "cpp")
    assert len(code) == len(source) and "".join(code.split()) == "#defineFautos=;intn=1'000;charc=;n++;"
    assert [source[start:end] for start, end in string_spans(source, "cpp")][:2] == ['"%d"', 'R"(a " b)"']


@pytest.mark.parametrize(
    ("before", "expected"),
    [(b"", True), (b"// a\n/* b */\n", True), (b"#define A\n", False), (b"// a \\\n", False), (b"//", False)],
)
def test_only_comments_may_come_before_a_precompiled_header(before, expected):
    assert begins_by_including(before.decode() + "#include <all.h>\n", "all.h") is expected


def test_what_a_template_never_uses_is_blanked_in_place():
    code = (
        "#define SCAN scanf\n#define FAST \\\nuntie()\n#define START FAST\n"
        "int idle(int n) { if (n) { SCAN(); } }\nint busy() { puts(); }\n"
        "int main() { START; while (1) { busy(); } }"
    )
    kept = without_idle_definitions(code)
    assert "scanf" not in kept and "idle" not in kept
    assert [kept.index(word) for word in ("untie", "puts", "while")] == [
        code.index(word) for word in ("untie", "puts", "while")
    ]


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ('/* é\n#include "old.c"\n*/\n#include "é.h"', ["é.h"]),
        ('#include <a>\n/*\n#include "old.c"\n*/ int x;', ["a"]),
        ('/* why */ # include /**/ "b.h" // this', ["b.h"]),
        ('auto s = R"(\n#include "a.c"\n)";\n#include "c"', ["c"]),
        ('// names\nenum E {\n#include "names.def"\n};', ["names.def"]),
        ('// x\n#if 0\n#include <a>\n#else\n#include "b//c.h"\n#endif', ["a", "b//c.h"]),
    ],
)
def test_only_a_real_directive_includes(source, names):
    assert includes(source) == names
