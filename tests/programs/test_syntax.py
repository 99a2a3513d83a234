import pytest

from judge.programs import syntax

MAIN = "public static void main(String[] args) {}"


@pytest.mark.parametrize(
    ("source", "public", "mains"),
    [
        (f"package a . b; public class C {{ {MAIN} }}", "C", ["a.b.C"]),
        (f'/* public class X {{ */ class A {{ String s = "}}"; class B {{ {MAIN} }} }}', "", ["A$B"]),
        (f"class Test {{ {MAIN} }} public class P {{ {MAIN} }}", "P", ["P", "Test"]),
        ("class A { void f() { main(); } }", "", []),
    ],
)
def test_java_classes(source, public, mains):
    assert syntax.java_classes(source) == (public, mains)


@pytest.mark.parametrize(
    ("source", "expected"),
    [("from a import lib", True), ("require('./lib')", True), ("import library", False), ("lib = 1", False)],
)
def test_imports(source, expected):
    assert syntax.imports(source, "lib") is expected


@pytest.mark.parametrize(
    ("before", "expected"),
    [(b"", True), (b"// a\n/* b */\n", True), (b"#define A\n", False), (b"// a \\\n", False), (b"//", False)],
)
def test_only_comments_may_come_before_a_precompiled_header(before, expected):
    assert syntax.begins_by_including(before + b"#include <all.h>\n", "all.h") is expected


def test_what_a_template_never_uses_is_blanked_in_place():
    code = (
        "#define SCAN scanf\n#define FAST \\\nuntie()\n#define START FAST\n"
        "int idle(int n) { if (n) { SCAN(); } }\nint busy() { puts(); }\n"
        "int main() { START; while (1) { busy(); } }"
    )
    kept = syntax.without_idle_directives(syntax.without_idle_functions(code))
    assert "scanf" not in kept and "idle" not in kept
    assert [kept.index(word) for word in ("untie", "puts", "while")] == [
        code.index(word) for word in ("untie", "puts", "while")
    ]
