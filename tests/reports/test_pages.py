"""The HTML reports, in a real browser."""

import dataclasses
from pathlib import Path

import pytest
from support import ADD_PY, HDU, pairs, write, write_all

import judge
from generators.hdu4528_drawing import draw_park
from judge.core.results.grade import CaseView

pytestmark = pytest.mark.slow

LATE = HDU / "wrong/success_before_time.py"
ATTACK = "<img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 360, "height": 740}}
LOWEST_CONTRAST = """() => {
  const rgba = (text) => text.match(/[\\d.]+/g).map(Number);
  const light = (c) => [.2126, .7152, .0722].reduce(
    (sum, w, i) => sum + w * (c[i] <= 10 ? c[i] / 3294 : ((c[i] / 255 + .055) / 1.055) ** 2.4), .05);
  const behind = (e) => {
    const c = rgba(getComputedStyle(e).backgroundColor);
    return c[3] === 0 ? behind(e.parentElement) : c;
  };
  return Math.min(...[...document.querySelectorAll("main :not(svg, svg *, meter, i, option)")].map((e) => {
    const a = light(rgba(getComputedStyle(e).color)), b = light(behind(e));
    return Math.max(a / b, b / a);
  }));
}"""


def report(result):
    judge.write_report(result, html="report.html")
    return Path("report.html")


def assert_readable(visit, path):
    backgrounds, page = set(), visit(path, **PHONE)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
        assert (
            page.evaluate("document.documentElement.scrollWidth") <= 360
            and page.evaluate(LOWEST_CONTRAST) >= 4.5
        )
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_a_wrong_case_is_shown_marked_and_drawn(visit):
    path = report(
        judge.grade(
            "hdu4528", [LATE, HDU / "solution.py", write("broken.py", "print(")], sets=["sample", "edges"]
        )
    )
    page = visit(path)
    assert page.locator(".grid tbody tr").first.locator(".cell").all_inner_texts() == ["AC", "WA", "WA", "AC"]
    case = page.locator("#s0 details[open]").first
    assert "Case 6" in case.inner_text() and "DE.\n...\nS.." in case.inner_text()
    expected, got = case.locator("mark").all()
    assert (expected.inner_text(), got.inner_text()) == ("-1", "1") and expected.bounding_box()[
        "y"
    ] == got.bounding_box()["y"]
    assert case.locator("svg polyline").count() == 1 and case.locator("svg [stroke-dasharray]").count() == 2
    assert (
        case.locator("svg").bounding_box()["height"] > 150
        and "SyntaxError" in page.locator("#s2 pre").inner_text()
    )
    for key in ("Tab", "Tab", "Enter", "Tab", "Enter"):  # To the first submission, and open its times.
        page.keyboard.press(key)
    assert page.url.endswith("#s0") and page.locator("#s0 meter").first.is_visible()
    assert_readable(visit, path)


def test_a_drawings_captions_fit_in_it(visit):
    corridor = ["S.X", *["X.X"] * 98, "D.E"]  # The narrowest drawing, with the longest caption.
    parks = [corridor, ["DE.", "...", "S.."], ["SXD", "XXX", "..E"]]
    drawings = "".join(draw_park(rows, 100) for rows in parks)
    page = visit(write("parks.html", drawings))
    for drawing, lines in zip(page.locator("svg").all(), (3, 3, 2), strict=True):
        frame, captions = drawing.bounding_box(), drawing.locator("g > text[x='12']").all()
        assert len(captions) == lines
        for box in (each.bounding_box() for each in captions):
            assert box["x"] + box["width"] < frame["x"] + frame["width"]
            assert box["y"] + box["height"] < frame["y"] + frame["height"]
        assert "Dashes see D" in drawing.text_content()


def test_users_text_stays_text_and_invisible_characters_show(visit):
    printing = write(
        f"{ATTACK}.py",
        f"import sys\nprint({ATTACK + '</pre>'!r} + '\\u200b\\x07\\t3')\nprint({ATTACK!r}, file=sys.stderr)",
    )
    result = judge.grade(pairs((ATTACK, "3")), [printing, write("spaced.py", "print(' 3')")])
    drawing = (
        '<svg onload="alert(1)"><script>alert(1)</script><image href="x.png"/><rect '
        'style="fill:url(x.png)" width="5"/></svg>'
    )
    page = visit(report(dataclasses.replace(result, cases={"1#1": CaseView(ATTACK, drawing)})))
    assert page.locator("img, script, image").count() == 0 and page.locator("svg rect").count() == 2
    assert all(
        text in page.locator("main").inner_text() for text in (f"{ATTACK}.py", "U+200B", "U+0007", "→", "·3")
    )


def test_everything_wrong_stays_under_2_mb_and_says_what_is_left_out(visit):
    result = judge.grade(
        "hdu4528",
        write("a.py", "for k in range(int(input())): print(f'Case {k + 1}:', '<&> ' * 300, sep='\\n')"),
    )
    assert sum(len(test.failures) for test in result.submissions[0].tests) > 1800
    for copies in (1, 30):
        path = report(dataclasses.replace(result, submissions=result.submissions * copies))
        assert path.stat().st_size < 2_000_000
        assert "left out, to keep this page small" in visit(path).locator("main").inner_text()


def test_the_stress_audit_and_ports_pages(visit):
    path = report(judge.stress("hdu4528", LATE, seed=1))
    page = visit(path)
    assert page.locator("svg").count() == 1 and "behaves like" in page.locator(".notice").inner_text()
    assert_readable(visit, path)
    judge.new_problem("peak")
    path = report(judge.audit("peak", sets=["sample"], mutate="reference/peak/brute.py"))
    assert "Which set catches which program" in visit(path).locator("main").inner_text()
    assert_readable(visit, path)
    path = report(judge.check_ports("peak", "reference/peak/wrong/starts_at_zero.py", seconds=0))
    assert "Smallest failure found" in visit(path).locator("main").inner_text()
    assert_readable(visit, path)


def test_the_staff_report_sorts_filters_groups_and_links(visit):
    files = {f"s{index}.py": f"print({3 + index % 3}) # {index}" for index in range(12)} | {
        "twin a.py": ADD_PY,
        f"{ATTACK}.py": ADD_PY,
    }
    result = judge.grade_batch(pairs(("1 2", "3"), ("2 2", "4")), write_all(files, "class"))
    judge.write_report(result, html="staff.html", feedback="feedback")
    page = visit("staff.html")
    shown = page.locator("#students tbody tr:visible")
    assert page.locator("h2").all_inner_texts()[1:3] == ["Likely causes", "Students"]
    page.get_by_role("button", name="Score").press("Enter")
    assert shown.locator("td.num").all_inner_texts() == ["0"] * 4 + ["50"] * 8 + ["100"] * 2
    page.get_by_label("Verdict").select_option("AC")
    assert shown.count() == 2 and all("identical #1" in text for text in shown.all_inner_texts())
    assert (
        page.locator("section", has_text="Identical wrong answers").locator("summary b").all_inner_texts()
        == ["4 students"] * 3
    )
    assert (
        page.locator("section", has_text="most people fail").locator("summary b").first.inner_text()
        == "8 students"
    )
    page.get_by_label("Search").fill("TWIN")
    shown.get_by_role("link").click()
    assert page.locator(".source .nb").first.inner_text() == "print"
    for path in ("staff.html", "staff-students/s1.html", "feedback/s1.html"):
        assert_readable(visit, path)


def test_a_long_table_starts_short_but_searches_and_sorts_everyone(visit):
    result = judge.grade_batch(pairs(), write_all({f"s{index}.txt": "" for index in range(510)}, "class"))
    judge.write_report(result, html="staff.html")
    page = visit("staff.html")
    shown = page.locator("#students tbody tr:visible")
    assert shown.count() == 500 and page.get_by_role("status").inner_text() == "500 of 510 shown"
    for _ in range(2):
        page.get_by_role("button", name="Name").click()
    assert shown.count() == 500 and shown.first.locator("th").inner_text() == "s509"
    page.get_by_label("Show more").check()
    assert shown.count() == 510
    assert visit("staff.html", java_script_enabled=False).locator("tbody tr:visible").count() == 510
