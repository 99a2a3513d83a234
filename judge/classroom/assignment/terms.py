"""What holds for single students: their overrides, and how late they were."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from judge.classroom import names
from judge.classroom.assignment.settings import Assignment, Override
from judge.classroom.downloads.hand_in import HandIn
from judge.classroom.times import read_time
from judge.core.errors import UsageError, did_you_mean
from judge.core.text import count
from judge.core.yaml_reader import Node
from judge.programs.recognise import listing


@dataclass
class Terms:
    """One student's."""

    scores: dict[str, Override] = field(default_factory=dict)
    """By problem; '' is the total."""
    files: dict[str, str] = field(default_factory=dict)
    extension: datetime | None = None
    handed_in: str = ""
    late: bool = False
    late_by: timedelta | None = None
    """None unless both the deadline and the time of handing in are known."""
    notes: list[str] = field(default_factory=list)

    def periods_late(self, period: timedelta | None) -> int:
        return math.ceil(self.late_by / period) if self.late_by and period else 1

    @property
    def lateness(self) -> str:
        if not self.late_by:
            return "late"
        days, minutes = self.late_by.days, self.late_by.seconds // 60
        parts = ((days, "day"), (minutes // 60, "hour"), (minutes % 60, "minute"))
        return " ".join(count(number, unit) for number, unit in parts if number) + " late"


class _Named(NamedTuple):
    indexes: tuple[int, ...]
    is_person: bool


def terms_of(assignment: Assignment, hand_ins: Sequence[HandIn]) -> tuple[list[Terms], list[str]]:
    """Everyone's terms in order, and warnings. What names a person goes before what names their group."""
    everyone = [Terms() for _ in hand_ins]
    stated: dict[object, Node] = {}

    def terms_for(who: _Named, node: Node, *subjects: str) -> list[Terms]:
        for subject in subjects:
            if (first := stated.setdefault((who, subject), node)) is not node:
                node.fail(f"this repeats line {first.line} for {hand_ins[who.indexes[0]].name}")
        return [everyone[index] for index in who.indexes]

    extensions = [(_named(node.key, node, hand_ins), node, time) for node, time in assignment.extensions]
    for who, node, time in sorted(extensions, key=lambda each: each[0].is_person):
        for terms in terms_for(who, node, "extension"):
            terms.extension = time
    overrides = [(_named(each.student.text(), each.student, hand_ins), each) for each in assignment.overrides]
    for who, override in sorted(overrides, key=lambda each: each[0].is_person):
        given = [key for key in ("score", "file", "handed_in") if getattr(override, key) not in (None, "")]
        for terms in terms_for(who, override.student, *(f"{key} {override.problem}" for key in given)):
            terms.scores |= {} if override.score is None else {override.problem: override}
            terms.files |= {override.problem: override.file} if override.file else {}
            terms.handed_in = override.handed_in or terms.handed_in
    for terms, hand_in in zip(everyone, hand_ins, strict=True):
        if hand_in.attempts:
            _settle_lateness(terms, hand_in, assignment)
    return everyone, _warnings(assignment, everyone, hand_ins)


def _named(who: str, node: Node, hand_ins: Sequence[HandIn]) -> _Named:
    """One student, by id or name, or the members of one group."""
    key, keys = names.id_key(who), names.name_keys(who)
    people, members = [], []
    for index, each in enumerate(hand_ins):
        ids = map(names.id_key, filter(None, (each.id, each.roster_id, *each.other_ids)))
        if key in ids or keys & names.name_keys(each.name):
            people.append(index)
        elif each.group and names.words(each.group) == names.words(who):
            members.append(index)
    if len(people) > 1 or (people and members):
        rows = [f"{hand_ins[index].name} ({hand_ins[index].id})" for index in people + members]
        node.fail(f"'{who}' could be any of {listing(rows)}")
    if not people and not members:
        node.fail(f"nobody in the class is '{who}'{did_you_mean(who, [each.name for each in hand_ins])}")
    return _Named(tuple(people or members), bool(people))


def _settle_lateness(terms: Terms, hand_in: HandIn, assignment: Assignment) -> None:
    due = terms.extension or assignment.deadline
    terms.handed_in = terms.handed_in or hand_in.attempts[0].when or hand_in.recorded_time
    if terms.extension:
        terms.notes.append(f"extension until {terms.extension:%Y-%m-%d %H:%M}")
    if due is None or not terms.handed_in:
        terms.late = hand_in.late and not terms.extension
        return
    moment = read_time(terms.handed_in, f"the time of {hand_in.name}'s work")
    if moment.tzinfo and not due.tzinfo:
        raise UsageError(
            f"{assignment.path}: the download's times have a time zone, so a deadline or extension "
            f"needs one too, as in {due:%Y-%m-%d %H:%M}+01:00"
        )
    # The deadline's own minute is in time, as on the platforms.
    delay = moment.replace(second=0, microsecond=0, tzinfo=moment.tzinfo or due.tzinfo) - due.replace(
        second=0
    )
    terms.late, terms.late_by = delay > timedelta(), max(delay, timedelta())


def _warnings(assignment: Assignment, everyone: list[Terms], hand_ins: Sequence[HandIn]) -> list[str]:
    pairs = [(terms, each) for terms, each in zip(everyone, hand_ins, strict=True) if each.attempts]
    untimed = [(terms, each) for terms, each in pairs if not terms.handed_in]
    grows, has_marks = assignment.penalty and assignment.penalty.period, any(each.late for _, each in pairs)
    concerns = {
        "no time of handing in is known, so only a late mark counts, for": [
            each.name for _, each in untimed if assignment.deadline
        ],
        "late by an unknown time, and charged for one period (an override's `handed_in` gives the time)": [
            each.name for terms, each in untimed if terms.late and grows
        ],
        "marked late at an unknown time, and taken to be within their extension": [
            each.name for terms, each in untimed if each.late and terms.extension
        ],
        "the platform's late mark and the deadline disagree, and the deadline counts, for": [
            each.name
            for terms, each in pairs
            if has_marks and terms.late != each.late and not terms.extension
        ],
    }
    return [f"{concern}: {listing(people)}" for concern, people in concerns.items() if people]
