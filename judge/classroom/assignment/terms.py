"""What holds for single students and for groups: their overrides, and how late they were."""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from judge.classroom import names
from judge.classroom.assignment.settings import Assignment, Override
from judge.classroom.downloads.hand_in import Attempt, HandIn
from judge.classroom.intake import take_in
from judge.classroom.program_choice import Task
from judge.classroom.times import read_time, time_between
from judge.core.errors import UsageError, did_you_mean
from judge.core.results.student import Status
from judge.core.text import count
from judge.core.yaml_reader import Node
from judge.programs.recognise import listing


@dataclass
class Terms:
    """The overrides and the lateness of one student."""

    overrides: list[Override] = field(default_factory=list)
    """The group's come first, so that the student's own replace them."""
    extension: datetime | None = None
    late: bool = False
    due: datetime | None = None
    handed_in: datetime | None = None
    """None unless there is a deadline, and the time is known."""
    of_group: "Terms | None" = None
    """For a member of a group, the terms without any that are the member's own."""

    @property
    def scores(self) -> dict[str, Override]:
        """By problem; '' is the total."""
        return {each.problem: each for each in self.overrides if each.score is not None}

    @property
    def files(self) -> dict[str, str]:
        return {each.problem: each.file for each in self.overrides if each.file}

    def periods_late(self, period: timedelta | None) -> int:
        if not (self.due and self.handed_in and period):
            return 1
        return max(1, math.ceil(time_between(self.due, self.handed_in, period.days > 0) / period))

    @property
    def lateness(self) -> str:
        if not (self.due and self.handed_in):
            return "late"
        elapsed = time_between(self.due, self.handed_in)
        delay = time_between(self.due, self.handed_in, on_the_calendar=elapsed > timedelta(hours=23))
        parts = ((delay.days, "day"), (delay.seconds // 3600, "hour"), (delay.seconds // 60 % 60, "minute"))
        return " ".join(count(number, unit) for number, unit in parts if number) + " late"


def terms_of(
    assignment: Assignment, hand_ins: Sequence[HandIn], tasks: Sequence[Task] = ()
) -> tuple[list[Terms], list[str]]:
    """Everyone's terms in order, and warnings. What names a person goes before what names their group."""
    everyone = [Terms(of_group=Terms() if each.group else None) for each in hand_ins]
    stated: dict[object, Node] = {}

    def terms_for(who: tuple[bool, tuple[int, ...]], node: Node, *subjects: object) -> list[Terms]:
        is_person, indexes = who
        for subject in subjects:
            if (first := stated.setdefault((who, subject), node)) is not node:
                node.fail(f"this repeats line {first.line} for {hand_ins[indexes[0]].name}")
        own = [everyone[index] for index in indexes]
        return own if is_person else own + [each.of_group for each in own if each.of_group]

    extensions = [(_named(node.key, node, hand_ins), node, time) for node, time in assignment.extensions]
    for who, node, time in sorted(extensions, key=lambda each: each[0]):
        for terms in terms_for(who, node, "extension"):
            terms.extension = time
    overrides = [(_named(each.student.text(), each.student, hand_ins), each) for each in assignment.overrides]
    for who, override in sorted(overrides, key=lambda each: each[0]):
        for terms in terms_for(who, override.student, *override.subjects):
            terms.overrides.append(override)
    for terms, hand_in in zip(everyone, hand_ins, strict=True):
        if hand_in.attempts:
            terms.extension = terms.extension or _granted_extension(hand_in, assignment.deadline)
            for each in filter(None, (terms, terms.of_group)):
                _settle_lateness(each, hand_in, assignment, tasks)
    return everyone, _warnings(assignment, everyone, hand_ins)


def _named(who: str, node: Node, hand_ins: Sequence[HandIn]) -> tuple[bool, tuple[int, ...]]:
    """Whether it is one student, by id or name, and not a group; and the positions of those meant."""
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
    return bool(people), tuple(people or members)


def _granted_extension(hand_in: HandIn, deadline: datetime | None) -> datetime | None:
    """The extension that the roster records, if it ends after the deadline."""
    if not (deadline and hand_in.extension):
        return None
    until = read_time(
        hand_in.extension, f"{hand_in.name}'s extension on the roster (`extensions` replaces it)"
    )
    return until if until.replace(tzinfo=None) > deadline.replace(tzinfo=None) else None


def _graded_attempt(hand_in: HandIn, tasks: Sequence[Task], files: dict[str, str]) -> Attempt:
    """The newest attempt that holds a program, so that a report sent later does not make it late."""
    for attempt in hand_in.attempts if len(hand_in.attempts) > 1 else ():
        alone = dataclasses.replace(hand_in, attempts=[attempt])
        for task in tasks:
            intake = take_in(alone, task._replace(chosen={hand_in.id: files.get(task.problem, "")}))
            if intake.student.status is not Status.MISSING:
                return attempt
    return hand_in.attempts[0]


def _settle_lateness(terms: Terms, hand_in: HandIn, assignment: Assignment, tasks: Sequence[Task]) -> None:
    terms.late = hand_in.late and not terms.extension
    if not (due := terms.extension or assignment.deadline):
        return
    stated = [each.handed_in for each in terms.overrides if each.handed_in]
    when = (
        stated[-1] if stated else _graded_attempt(hand_in, tasks, terms.files).when or hand_in.recorded_time
    )
    if not when:
        return
    moment = read_time(when, f"the time of {hand_in.name}'s work", is_deadline=False)
    zone = due.tzinfo or (assignment.deadline or due).tzinfo
    if moment.tzinfo and not zone:
        raise UsageError(
            f"{assignment.path}: the download's times have a time zone, so a deadline or extension "
            f"needs one too, as in {due:%Y-%m-%d %H:%M} Europe/Berlin"
        )
    # The deadline's own minute is in time, as on the platforms.
    terms.due = due.replace(second=0, microsecond=0, tzinfo=zone)
    terms.handed_in = moment.replace(second=0, microsecond=0, tzinfo=moment.tzinfo or zone)
    terms.late = time_between(terms.due, terms.handed_in) > timedelta()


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
        "the time of handing in has no zone, and is taken to be in the deadline's, for": [
            each.name
            for terms, each in pairs
            if terms.due
            and terms.handed_in
            and terms.due.tzinfo
            and terms.due.tzinfo is terms.handed_in.tzinfo
        ],
        "the platform's late mark and the deadline disagree, and the deadline counts, for": [
            each.name
            for terms, each in pairs
            if has_marks and terms.late != each.late and not terms.extension
        ],
    }
    return [f"{concern}: {listing(people)}" for concern, people in concerns.items() if people]
