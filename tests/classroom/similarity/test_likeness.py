"""Likeness of sources: what hides no copy, and what counts for nothing."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import write, write_all

import judge
from judge import Rng
from judge.classroom.similarity import scores
from judge.classroom.similarity.report import ComparedWork, all_pairs, likeness
from judge.core.results.grade import SourceText

SHAPES = {
    "c": (
        "int {f}(int va, int vb) {{\n{body}  return va;\n}}\n",
        "  {line};\n",
        "int main() {{ {calls}; }}\n",
    ),
    "py": ("def {f}(va, vb):\n{body}    return va\n", "    {line}\n", "print({calls})\n"),
}


def functions(seed, language="c", prefix="vf"):
    """A made-up program: four functions, and the lines that call them."""
    rng, (function, statement, main) = Rng(seed), SHAPES[language]

    def line():
        terms = [rng.choice(["va", "vb", "vb", str(rng.randint(2, 30))]) for _ in range(rng.randint(2, 4))]
        return (
            f"{rng.choice(['va', 'vb'])} = " + "".join(f"{t} {rng.choice('+-*%&|')} " for t in terms) + "va"
        )

    bodies = ["".join(statement.format(line=line()) for _ in range(5)) for _ in range(4)]
    made = [function.format(f=f"{prefix}{index}", body=body) for index, body in enumerate(bodies)]
    return [*made, main.format(calls=" + ".join(f"{prefix}{index}(1, 2)" for index in range(4)))]


def disguised(parts, language):
    comment = "/* mine */ // all mine" if language == "c" else "# all mine"
    text = "".join([*reversed(parts[:-1]), parts[-1]])
    text = re.sub(r"\bv(\w+)", r"own_\1_value", text).replace(" = ", "=")
    return text.replace("\n", f"  {comment}\n\n")


def work(name, text, wrong=()):
    return ComparedWork(name, [SourceText(name, text)], frozenset(wrong))


def strangers(size, language="c", shared=""):
    return [work(f"{seed}.{language}", shared + "".join(functions(seed, language))) for seed in range(size)]


@settings(max_examples=15)
@given(st.integers(0, 7), st.sampled_from(["c", "py"]))
def test_renaming_comments_layout_and_order_hide_no_copy(seed, language):
    copy = work(f"copy.{language}", disguised(functions(seed, language), language))
    first, second, *_ = all_pairs([*strangers(8, language), copy])
    assert (first.a, first.b, first.score) == (f"{seed}.{language}", copy.name, 1) and second.score < 0.2


PASCAL = """program best;
var n, i, cur, x: longint;
begin
  readln(n); cur := 0;
  for i := 1 to n do begin read(x); if cur < 0 then cur := 0; cur := cur + x; end;
  writeln(cur);
end.
"""


def test_letter_case_hides_no_copy_in_pascal():
    copies = [work("a.pas", PASCAL), work("b.pas", PASCAL.upper()), work("c.pp", PASCAL.title())]
    assert [pair.score for pair in likeness(copies + strangers(3))] == [1, 1, 1]


@pytest.mark.parametrize(
    ("extension", "comment"),
    [
        ("lua", "-- all my own"),
        ("hs", "{- all my own -}"),
        ("ml", "(* all my own *)"),
        ("pl", "# all my own"),
    ],
)
def test_comments_count_for_nothing_in_any_language(extension, comment):
    text = "".join(f"x{n} = y * {n} + (z - {n});\n" for n in range(9))
    copy = work(f"b.{extension}", text.replace("\n", f" {comment}\n"))
    assert likeness([work(f"a.{extension}", text), copy, *strangers(3)])[0].score == 1


def test_a_variable_named_like_something_in_the_library_can_be_renamed_too():
    named = "".join(functions(0)).replace("va", "sum").replace("vb", "size")
    assert likeness([*strangers(3), work("copy.c", named)])[0].score == 1


def test_functions_that_nothing_calls_hide_no_copy():
    padded = "".join(functions(99, prefix="idle")[:-1] + functions(0))
    assert likeness([*strangers(3), work("copy.c", padded)])[0].score == 1


def test_what_most_share_and_starter_code_count_for_nothing():
    given = "".join(functions(99, "py", "given"))
    assert likeness(strangers(6, "py", given) + strangers(10, "py")[6:]) == ()
    assert likeness(strangers(2, "py", given))[0].score > 0.4
    assert likeness(strangers(2, "py", given), [SourceText("given.py", given)]) == ()


def test_a_large_class_still_finds_each_copy(monkeypatch):
    monkeypatch.setattr(scores, "EVERY_PAIR_UP_TO", 10)
    copies = [work(f"copy{seed}.c", disguised(functions(seed), "c")) for seed in range(5)]
    pairs = list(all_pairs(strangers(60) + copies))
    assert {(pair.a, pair.b) for pair in pairs[:5]} == {(f"{seed}.c", f"copy{seed}.c") for seed in range(5)}
    assert len(pairs) <= 65 * scores.PARTNERS


def test_only_the_matching_part_is_marked_and_only_rare_wrong_answers_are_shown():
    mine, theirs = functions(0), functions(50)
    common, rare, silent = ("t1", "0"), ("t2, Case 3", "41"), ("t3", "")
    others = [each._replace(wrong_answers=frozenset([common])) for each in strangers(6)[1:]]
    halves = work("b.c", "".join(mine[:2] + theirs[2:]), [common, rare, silent])
    (pair,) = likeness([work("a.c", "".join(mine), [common, rare, silent]), halves, *others])
    marked = "".join(pair.b_sources[0].text[start:end] for start, end in pair.b_sources[0].matches)
    assert mine[1].splitlines()[3] in marked and theirs[3].splitlines()[3] not in marked
    assert pair.wrong_answers == ("t2, Case 3: both printed '41', and nobody else did",)


@given(st.text("ab1 \n(){};#'\"/*=def", max_size=60), st.sampled_from(["a.c", "a.py", "a.pas", "a"]))
def test_any_text_can_be_compared(text, name):
    assert all(0 < pair.score <= 1 for pair in all_pairs([work(name, text), work(name, text + " a")]))


@pytest.mark.slow
def test_the_command_ranks_pairs_and_shows_them_side_by_side(cli, visit):
    write_all({each.name: each.sources[0].text for each in strangers(5, "py")}, "class")
    write("class/copy.py", disguised(functions(3, "py"), "py") + "# <img src=x onerror=alert(1)>\n")
    write("class/notes.pdf", b"%PDF-1.4\0")
    done = cli("similar", "class", "--json", "-", "--html", "r.html")
    result = json.loads(done.out)
    assert (done.code, result["format"], result["kind"]) == (0, 1, "similar") and "notes" in done.err
    assert [result["pairs"][0][key] for key in ("a", "b", "score")] == ["3.py", "copy.py", 1]
    assert judge.load_result(write("r.json", done.out)) == judge.similar("class")
    page = visit("r.html")
    left, right = (side.bounding_box() for side in page.locator("details[open] pre").all())
    assert left["y"] == right["y"] and page.locator("mark").count() >= 8 and not page.locator("img").count()
    assert "plagiar" not in page.content().lower() + done.err.lower()
