from pathlib import Path

import openpyxl
import pytest
from support import write, zipped

from judge import UsageError
from judge.classroom.roster import read_roster


def people(content, **options):
    roster = read_roster(
        write("roster.csv", content if isinstance(content, bytes) else content.encode()), **options
    )
    return [(each.id, each.name) for each in roster.people], roster.warnings


@pytest.mark.parametrize(
    "content",
    [
        "id,name\n7,Zoë Li\n",
        "\ufeffCS 101;;\r\n\r\n STUDENT ID ;First Name;LAST NAME\r\n7;Zoë;Li\r\n;;",
        'sep=|\n"Matrikelnummer"|"Vorname"|"Nachname"\r"7"|"Zoë"|"Li"\r\x1a',
        'name, id\n"Zoë\nLi" , "7"',
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#7,Li,Zoë,#",
        "ID,Vollständiger Name,Status\nTeilnehmer/in7,Zoë Li,abgegeben",
        "Student,ID,Section,Lab (5)\n,,,Manual Posting\n    Points Possible,,,10\nZoë Li,7,A,",
        'Tunniste,Koko nimi,Tila,Arvosana,Enintään,Muutettu,Palaute\nJäsen 7,Zoë Li,-,,"10,00",-,',
    ],
)
def test_a_roster_as_it_was_saved(content):
    assert people(content) == ([("7", "Zoë Li")], [])


def test_nobody_is_taken_for_a_footer_and_a_footer_is_named():
    found, warnings = people(
        'id,name\n#1001,Count Basie\n1005,"Total, Jean"\n1006,Sum\nTotal:,2\n# saved today\n'
    )
    assert found == [("1001", "Count Basie"), ("1005", "Total, Jean"), ("1006", "Sum")]
    assert warnings == ["roster.csv: not taken for a student: line 5 (Total:, 2), line 6 (# saved today)"]


def test_rows_above_the_header_or_without_a_name_are_named():
    assert (
        "line 1 (9, Cy, late), line 4 (was ill)"
        in people("9,Cy,late\nid,name,remark\n7,Zoë,\n,,was ill")[1][0]
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('id,name\n1,"Ana\n2,Bob\n3,Cy\n', "roster.csv:2: a quote opens"),
        ('id,name\n1,Ana\n2,"Bob\n3,"Cy"\n4,Di', "roster.csv:3: a quote opens"),
        ('id,name\n1,Ana\n2,"Bob', "roster.csv:3: a quote opens"),
        ('id,name\n1,"Ana\n2,Bob"\n', "roster.csv:2: a quote opens"),
        ("id,name\n7,Li, Zoë", "roster.csv:2: this row has more cells"),
        ("id,name\n2.02601E+11,Li", "roster.csv:2: a spreadsheet rounded the id"),
        ("id,name\n", "roster.csv:1: there is nobody"),
        ("", "roster.csv:1: no header"),
        (b"\xd0\xcf\x11\xe0", "save it as .xlsx or CSV"),
        pytest.param(zipped({"content.xml": ""}), "not a readable .xlsx workbook", id="ods"),
    ],
)
def test_a_bad_roster(content, message):
    with pytest.raises(UsageError, match=message):
        people(content)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван Петров", "cp1251"), ("Łukasz Dvořák", "cp1250"), ("山田 太郎", "cp932")]
)
def test_an_encoding_can_be_stated_and_a_guess_is_named(name, encoding):
    content = f"id,name\r\n1001,{name}\r\n".encode(encoding)
    assert people(content, encoding=encoding) == ([("1001", name)], [])
    assert "--encoding" in people(content)[1][0]


@pytest.mark.parametrize(
    ("head", "repeated", "times"),
    [
        ("id,name\n1,", "x", 14 << 20),
        ("id,name", ",", 15_000_000),
        ("id,name", ",", 5000),
        ("id,name\n1,Ann", "\n", 15 << 20),
    ],
)
def test_a_roster_past_the_limits(head, repeated, times):
    with pytest.raises(UsageError, match="may have at most"):
        people(head + repeated * times)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["张三", "王芳", "李明", "刘洋", "陈静", "杨磊"], "gbk"),
        (["Hélène Roy", "Ana Núñez", "João Simões", "Søren Ødegård"], "cp1252"),
        (["Zoë"], "utf-16"),
        (["김민준", "이서연"], "cp949"),
        (["Иван Петров", "Анна Смирнова"], "cp1251"),
    ],
)
def test_the_encodings_that_need_not_be_stated(names, encoding):
    rows = (f"{at},{name}" for at, name in enumerate(names))
    found, _ = people("\n".join(["id,name", *rows]).encode(encoding))
    assert [name for _, name in found] == names


def test_a_workbook():
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Class")
    for row in (["CS 101"], [], ["Student ID", "Name", "Team"], [202600100012.0, "Zoë Li", 3], ["007", "Bo"]):
        sheet.append(row)
    book.save("roster.xlsx")
    roster = read_roster(Path("roster.xlsx"))
    assert [(each.line, each.id, each.name, each.group) for each in roster.people] == [
        (4, "202600100012", "Zoë Li", "3"),
        (5, "007", "Bo", ""),
    ]
    assert roster.warnings == ["roster.xlsx: only the sheet 'Class' was read, not Sheet"]
