"""Everyone gets their own work, or the run is refused."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge import UsageError
from judge.classroom.downloads.layouts import sort_out
from judge.classroom.joining import join
from judge.classroom.roster import read_roster
from judge.classroom.students import clues_from
from judge.core.archive import Item

WORKSHEET = "Identifier,Full name,Status,Group,Grade\n"


def joined(files, roster_text):
    Path("roster.csv").write_text(roster_text, encoding="utf-8")
    roster = read_roster(Path("roster.csv"))
    items = [Item(name, len(content), str(content).encode) for name, content in files.items()]
    return join(
        sort_out(items, clues_from(roster)._replace(extensions=frozenset([".py"])), is_zip=True), roster
    )


def work_of(row):
    return row.attempts[0].items[0].read().decode() if row.attempts else None


def owners(files, roster_text):
    return [(row.id, row.name, work_of(row)) for row in joined(files, roster_text).hand_ins]


def moodle(*folders):
    return {f"{folder}_assignsubmission_file/a.py": folder for folder in folders}


def test_row_numbers_are_not_participant_numbers():
    found = owners(moodle("Ann Lee_3", "Bo Chan_41"), "No,Name\n1,Ann Lee\n2,Bo Chan\n3,Cy Diaz\n")
    assert found == [
        ("3", "Ann Lee", "Ann Lee_3"),
        ("41", "Bo Chan", "Bo Chan_41"),
        ("3 (Cy Diaz)", "Cy Diaz", None),
    ]


def test_a_group_s_number_is_not_a_participant_s():
    roster = WORKSHEET + "Participant 7,Ann,,Team B,\nParticipant 8,Bo,,Team A,\nParticipant 9,Cy,,Team A,\n"
    roster += "Participant 10,Di,,Default group,\n"
    assert owners(moodle("Team A_7", "Team B_8", "Default group"), roster) == [
        ("7", "Ann", "Team B_8"),
        ("8", "Bo", "Team A_7"),
        ("9", "Cy", "Team A_7"),
        ("10", "Di", "Default group"),
    ]
    assert owners(moodle("Team B-Ann_7"), roster)[0] == ("7", "Ann", "Team B-Ann_7")


@pytest.mark.parametrize("files", [{"team1_101_9001_a.py": "t"}, moodle("Team 1_101")])
def test_a_group_on_a_roster_without_groups(files):
    rows = joined(files, 'Student,ID\n"Lee, Ann",101\n"Chan, Bo",102\n').hand_ins
    assert sum(bool(row.attempts) for row in rows) == 1
    assert all("the roster has no groups" in row.notes[0] for row in rows)


def test_a_worksheet_in_german_with_namesakes_and_a_late_mark():
    roster = "ID,Name,Status\nTeilnehmer/in72,Max Müller,1 Tag zu spät\nTeilnehmer/in73,Max Müller,\n"
    rows = joined(moodle("Max Müller_73", "Max Müller_72"), roster).hand_ins
    assert [(row.id, work_of(row), row.late) for row in rows] == [
        ("72", "Max Müller_72", True),
        ("73", "Max Müller_73", False),
    ]


@pytest.mark.parametrize(
    ("file", "roster"),
    [
        ("leeann_101_9001_a.py", 'id,name\ns1,"Lee, Ann"'),
        ("leeann_101_9001_a.py", "id,name\n101,Ann Marie Lee"),
        ("obrienneezoe_101_9001_a.py", "id,name\ns1,Zoë O'Brien-Nee"),
        ("Ann M. Lee_5_assignsubmission_file/a.py", "id,name\n5,Ann Lee"),
        ("Participant_5_assignsubmission_file/a.py", "Identifier,Status,Grade\nParticipant 5,,"),
        ("Lab_alee_attempt_2026-03-01-10-00-00_a.py", "id,name,email\n1,Ann Lee,alee@example.edu"),
        ("lab1-ann-lee/a.py", "identifier,github_username,github_id,name\ns1,ann-lee,4411,"),
        ("2026001_Ann Lee.py", "id,name\n2026001,Ann Lee"),
        ("lee_ann.py", "id,name\n1,Ann Lee"),
        ("2026001.py", "Number,Name,Email\n2026001,Ann Lee,ann@example.edu"),
        ("1.py", "No,Name,Email\n1,Ann Lee,ann@example.edu"),
        ("1001.py", "id,name\n#1001,Ann Lee"),
    ],
)
def test_one_person_under_two_spellings_is_listed_once(file, roster):
    assert [work for _, _, work in owners({file: "work"}, roster)] == ["work"]


@pytest.mark.parametrize(
    ("files", "roster", "message"),
    [
        (moodle("Ann Lee_1", "Bo Chan_2"), "id,name\n2,Ann Lee\n1,Bo Chan", r"Ann Lee_1.*csv:3 .*csv:2 "),
        (
            moodle("Ann Lee_1"),
            WORKSHEET + "Participant 1,Bo Lee,,,",
            r"the id, but not the name, of roster.csv:2",
        ),
        (moodle("Ann Lee_1"), WORKSHEET + "Participant 2,Ann Lee,,,", "the name, but not the id"),
        (moodle("Ann Lee_1"), "id,name\ns1,Ann Lee\ns2,Ann Lee", "the name of both roster.csv:2 .*csv:3"),
        (moodle("Ann Lee_1", "Ann Lee_2"), "id,name\ns1,Ann Lee", "Ann Lee_2.*Ann Lee_1.* both the work of"),
        (moodle("Ann Marie Lee_1"), "id,name\ns1,Ann Lee", "but may be roster.csv:2"),
        (moodle("Red-Ann_1"), WORKSHEET + "Participant 1,Ann,,Blue,", "a group that disagrees"),
        (moodle("Ann_1", "Bo_2"), "id\ns1\ns2", "match nobody"),
        (moodle("Participant_1"), "id,name\n1,Ann Lee", "is anonymous"),
        (moodle("Ann Lee_1"), "No,Name\n1,Ann Lee\n2,Ann Lee", "the name of both"),
        ({"liwei_1_9_a.py": ""}, "id,name\ns1,Li Wei\ns2,Wei Li", "the name of both"),
        ({"red_1_9_a.py": ""}, "Student,ID,Group\nAnn,1,Blue\nBo,2,Red", "an id and a group that disagree"),
        ({"1001_Bo Chan.py": ""}, "id,name\n1001,Ann Lee\n1002,Bo Chan", "names both"),
        ({"7.py": "", "007.py": ""}, "id,name\n7,Ann", "both the work of"),
        ({"7.py": ""}, "id,name,group\n7,Ann,Red\n7,Ann,Blue", "also on line 2, with another group"),
    ],
)
def test_what_disagrees_stops_the_join(files, roster, message):
    with pytest.raises(UsageError, match=message):
        joined(files, roster)


class Pupil(NamedTuple):
    first: str
    last: str
    number: int
    """The platform's. The school's are drawn from the same few, so that they match by chance."""
    school_id: int
    group: int
    handed_in: bool

    @property
    def name(self):
        return f"{self.first} {self.last}"


@st.composite
def classes(draw):
    size = draw(st.integers(2, 6))
    numbers, school_ids = (draw(st.permutations(range(1, 12)))[:size] for _ in range(2))
    firsts, lasts = (
        ["Ann", "Bo", "Li", "Wei", "José María", "芳"],
        ["Lee", "Li", "Wei", "O'Neil", "Müller", "王"],
    )
    pick = lambda values: draw(st.sampled_from(values))  # noqa: E731
    return [
        Pupil(pick(firsts), pick(lasts), number, school_id, pick([1, 2, 3]), index == 0 or pick([1, 1, 0]))
        for index, (number, school_id) in enumerate(zip(numbers, school_ids, strict=True))
    ]


def download_of(platform, pupils):
    """The files, and each pupil's own work."""
    files, work = {}, {}
    metadata = ""
    for each in (each for each in pupils if each.handed_in):
        if platform.endswith("groups"):
            members = [other for other in pupils if other.group == each.group]
            if members[0] not in work:
                work |= dict.fromkeys(members, f"group {each.group}")
                name = f"Team {each.group}_{each.group}_assignsubmission_file/a.py"
                canvas = f"team_{each.group}_{each.number}_{900 + each.number}_a.py"
                files[name if platform == "moodle groups" else canvas] = work[each]
            continue
        squashed = re.sub(r"\W", "", f"{each.last}{each.first}".lower())
        attempt = f"Lab 1_u{each.number}_attempt_2026-03-01-10-00-00"
        name = {
            "moodle": f"{each.name}_{each.number}_assignsubmission_file/a.py",
            "canvas": f"{squashed}_{each.number}_{900 + each.number}_a.py",
            "blackboard": f"{attempt}_a.py",
            "brightspace": f"{each.number}-555 - {each.name} - Mar 1, 2026 1000 AM/a.py",
            "gradescope": f"export/submission_{each.school_id}/a.py",
            "github": f"lab-1-u{each.number}/a.py",
            "plain": f"{each.school_id}.py",
        }[platform]
        files[name] = work[each] = f"work {each.number}"
        if platform == "blackboard":
            files[f"{attempt}.txt"] = f"Name: {each.name} (u{each.number})\n"
        metadata += (
            f"submission_{each.school_id}:\n  :submitters:\n  - :name: {each.name}\n    :sid: {each.number}\n"
        )
    return files | ({"export/submission_metadata.yml": metadata} if platform == "gradescope" else {}), work


def roster_of(platform, kind, pupils):
    """The platform's own sheet, or the school's list with its own ids, with row numbers, or with neither."""
    if kind == "own" and platform.startswith("moodle"):
        rows = [["Identifier", "Full name"], *([f"Participant {p.number}", p.name] for p in pupils)]
    elif kind == "own" and platform.startswith("canvas"):
        rows = [["Student", "ID"], *([f"{p.last}, {p.first}", p.number] for p in pupils)]
    elif platform == "github" or (kind == "own" and platform == "blackboard"):
        rows = [["id", "username", "name"], *([p.school_id, f"u{p.number}", p.name] for p in pupils)]
    elif kind == "own" and platform != "plain":
        rows = [["id", "name"], *([p.number, p.name] for p in pupils)]
    elif kind == "school" or platform == "plain":
        rows = [["No", "Student ID", "Name"], *([at, p.school_id, p.name] for at, p in enumerate(pupils, 1))]
    elif kind == "numbered":
        rows = [["No", "Last name", "First name"], *([at, p.last, p.first] for at, p in enumerate(pupils, 1))]
    else:
        rows = [["Name"], *([p.name] for p in pupils)]
    text = io.StringIO()
    groups = ["Group", *(f"Team_{p.group}" for p in pupils)]
    csv.writer(text).writerows([*row, group] for row, group in zip(rows, groups, strict=True))
    return text.getvalue()


PLATFORMS = ["moodle", "canvas", "blackboard", "brightspace", "gradescope", "github", "plain"]


@pytest.mark.slow
@pytest.mark.parametrize("platform", [*PLATFORMS, "moodle groups", "canvas groups"])
def test_everyone_gets_their_own_work_or_the_run_is_refused(platform):
    outcomes = Counter()

    @settings(max_examples=60)
    @given(classes(), st.sampled_from(["own", "school", "numbered", "names"]))
    def check(pupils, kind):
        files, work = download_of(platform, pupils)
        try:
            rows = joined(files, roster_of(platform, kind, pupils)).hand_ins
        except UsageError:
            assert kind != "own", "the platform's own sheet settles everything"
            outcomes["refused"] += 1
            return
        outcomes["joined"] += 1
        assert len({row.id for row in rows}) == len(rows)
        assert {row.roster_line: work_of(row) for row in rows} == {
            line: work.get(each) for line, each in enumerate(pupils, 2)
        }

    check()
    assert outcomes["joined"] > outcomes["refused"]
