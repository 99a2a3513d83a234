"""Joins a download to a roster. Whatever disagrees or could mean two people stops it."""

import dataclasses
import re
from collections import Counter
from typing import NoReturn

from judge.classroom import headings, names
from judge.classroom.directory import Directory
from judge.classroom.downloads.hand_in import DownloadLayout, HandIn
from judge.classroom.downloads.layouts import Download
from judge.classroom.roster import Person, Roster
from judge.core.errors import UsageError
from judge.core.text import one_line
from judge.programs.recognise import listing

_NO_GROUPS = "the roster has no groups"
_SHORTEST_ID_IN_A_NAME = 4


def join(download: Download, roster: Roster) -> Download:
    """A row for each person on the roster, and one for each hand-in that is nobody's there."""
    return _Join(download, roster).result()


class _Join:
    def __init__(self, download: Download, roster: Roster) -> None:
        self.download, self.roster, self.directory = download, roster, Directory(roster)
        self.layout, self.hand_ins = download.layout, download.hand_ins
        self.column = self.directory.shared_column(self.hand_ins, self.layout)
        self.ids = {names.id_key(each.id) for each in self.hand_ins}
        self.names_someone = any(
            each.is_named and self.directory.with_name(each.name) for each in self.hand_ins
        )
        self.warnings = [*download.warnings, *roster.warnings]

    def result(self) -> Download:
        rows: dict[Person, HandIn] = {}
        strangers = []
        for hand_in in self.hand_ins:
            owned = self._rows_for(hand_in)
            for person, row in owned.items():
                if (other := rows.setdefault(person, row)) is not row:
                    self._stop(hand_in, f"and '{one_line(other.path, 200)}' are both the work of", person)
            if not owned:
                strangers.append(hand_in)
        absent = [person for person in self.directory.people if person not in rows]
        self._check_strangers(strangers, absent, matched=len(rows))
        groups = [each for each in (*strangers, *rows.values()) if self._is_unknown_group(each)]
        for each in groups:
            each.notes += (f"a group's work, but {_NO_GROUPS}, so its members cannot be told",)
        maybe = (f"may belong to a group that handed in: {_NO_GROUPS}",) if groups else ()
        everyone = [*rows.values(), *(self._absent_row(person, maybe) for person in absent), *strangers]
        if groups:
            self.warnings.append(f"{_NO_GROUPS}: add a `Group` column to give each member the group's grade")
        if strangers:
            self.warnings.append(
                f"graded, but not on the roster: {listing([each.name for each in strangers])}"
            )
        if repeats := len(self.roster.people) - len(self.directory.people):
            self.warnings.append(f"{self.roster.path}: rows that repeat another were counted once: {repeats}")
        return Download(self.layout, sorted(_with_distinct_ids(everyone), key=HandIn.order), self.warnings)

    def _stop(self, hand_in: HandIn, relation: str, *people: Person) -> NoReturn:
        rows = " and ".join(map(self.roster.describe, people[:4]))
        raise UsageError(
            f"'{one_line(hand_in.path, 200)}' {relation} {rows}; nothing was graded. "
            "Correct the roster or the file's name, or use the platform's own export as the roster"
        )

    def _rows_for(self, hand_in: HandIn) -> dict[Person, HandIn]:
        by_id = (
            [] if self.column is None else self.directory.with_id(self.column, hand_in.id, *hand_in.other_ids)
        )
        if members := self._members(hand_in, by_id):
            return {person: self._members_row(hand_in, person, person in by_id) for person in members}
        if len(by_id) > 1:
            self._stop(hand_in, "has the id of both", *by_id)
        by_id = by_id or self._by_other_column(hand_in)
        owner = self._named_owner(hand_in, by_id) if hand_in.is_named else self._owner_of_file(hand_in, by_id)
        return {owner: _joined(hand_in, owner)} if owner else {}

    def _members(self, hand_in: HandIn, by_id: list[Person]) -> list[Person]:
        """Those whose group it is. Moodle's number is then the group's own; Canvas's is a member's."""
        members = self.directory.in_group(hand_in.name) if names.squashed(hand_in.name) else []
        is_default_group = (
            self.layout is self.roster.platform is DownloadLayout.MOODLE and not hand_in.id.isdigit()
        )
        if not members and is_default_group and hand_in.is_named and self.roster.has_groups:
            return self.directory.in_group("")
        if not members:
            return []
        if len(groups := {tuple(names.words(person.group)): person for person in members}) > 1:
            self._stop(hand_in, "could be the group of either", *groups.values())
        someone = self.directory.with_name(hand_in.name) if hand_in.is_named else by_id
        if someone and someone != members:
            if by_id and by_id == someone:
                return []
            self._stop(hand_in, "could be a person's or a group's:", someone[0], members[0])
        if self.layout is DownloadLayout.CANVAS and by_id and by_id[0] not in members:
            self._stop(hand_in, "has an id and a group that disagree:", by_id[0], members[0])
        return members

    def _members_row(self, hand_in: HandIn, person: Person, has_its_id: bool) -> HandIn:
        row = _joined(hand_in, person)
        row.id, row.group, row.name = (
            self._id_of(person),
            person.group or hand_in.name,
            person.name or person.id,
        )
        row.attachment = hand_in.attachment if has_its_id else ""
        row.notes += (f"the work of the group {row.group}",)
        return row

    def _by_other_column(self, hand_in: HandIn) -> list[Person]:
        """By an e-mail address or a login. A bare number in another column could be anything."""
        ids = [each for each in (hand_in.id, *hand_in.other_ids) if not names.id_key(each).isdigit()]
        found = sorted(
            {each for column in self.directory.columns for each in self.directory.with_id(column, *ids)}
        )
        if len(found) > 1:
            self._stop(hand_in, "has the id of both", *found)
        return found

    def _named_owner(self, hand_in: HandIn, by_id: list[Person]) -> Person | None:
        by_name = self.directory.with_name(hand_in.name)
        if not by_id:
            return self._by_name_alone(hand_in, by_name)
        (person,) = by_id
        if names.name_keys(hand_in.name) & names.name_keys(person.name):
            return person
        if by_name:
            self._stop(hand_in, "has the id of one and the name of the other:", person, by_name[0])
        # Before 4.1, Moodle gave each member of a group a copy, as GROUP-NAME.
        own_names = [hand_in.name[dash.end() :] for dash in re.finditer("-", hand_in.name)]
        own_name = next(
            (each for each in own_names if names.name_keys(each) & names.name_keys(person.name)), ""
        )
        if own_name and self.layout is DownloadLayout.MOODLE:
            hand_in.group = hand_in.name.removesuffix(f"-{own_name}")
            if person.group and names.squashed(person.group) != names.squashed(hand_in.group):
                self._stop(hand_in, "has a group that disagrees with", person)
            return person
        if self._could_be_a_group(hand_in):
            if self.layout is not DownloadLayout.CANVAS:
                return None  # Its number is the group's, and only by chance a participant's.
            if self.roster.has_groups:
                self._stop(hand_in, "has a group that disagrees with", person)
            hand_in.group = hand_in.name
            return person
        is_blind = headings.PARTICIPANT.match(hand_in.name) and self.layout is DownloadLayout.MOODLE
        if is_blind and self.roster.platform is not DownloadLayout.MOODLE and person.name:
            self._stop(
                hand_in, "is anonymous, and only Moodle's worksheet could tell whether it is by", person
            )
        if not (is_blind or not person.name or names.may_be_one(hand_in.name, person.name)):
            self._stop(hand_in, "has the id, but not the name, of", person)
        return person

    def _could_be_a_group(self, hand_in: HandIn) -> bool:
        is_gradebook = self.layout is self.roster.platform is DownloadLayout.CANVAS
        return names.looks_like_a_group(hand_in.name) or (
            is_gradebook and not self.names_someone and not self._resembles_anyone(hand_in)
        )

    def _resembles_anyone(self, hand_in: HandIn) -> bool:
        owners = self.directory.with_id(0, hand_in.id)
        return any(not each.name or names.may_be_one(hand_in.name, each.name) for each in owners)

    def _by_name_alone(self, hand_in: HandIn, by_name: list[Person]) -> Person | None:
        if self.column is not None and hand_in.is_named:
            column = self.column
            # A namesake whose own work is in the download is somebody else.
            by_name = [person for person in by_name if names.id_key(person.ids[column]) not in self.ids]
            if others := [person for person in by_name if person.ids[column]]:
                self._stop(hand_in, "has the name, but not the id, of", *others)
        if len(by_name) > 1:
            self._stop(hand_in, "has the name of both", *by_name)
        if by_name and hand_in.is_named and self.column is None:
            self._say_once(f"matched by name, since the ids in {self.roster.path} are not the download's")
        return by_name[0] if by_name else None

    def _owner_of_file(self, hand_in: HandIn, by_id: list[Person]) -> Person | None:
        """A file or folder is called by an id, by a name, or by both, as in '2026001_Ann Lee'."""
        by_name = self.directory.with_name(hand_in.name)
        if by_id and by_name and by_id[0] not in by_name:
            self._stop(hand_in, "has the id of one and the name of the other:", by_id[0], by_name[0])
        if by_id or by_name:
            return by_id[0] if by_id else self._by_name_alone(hand_in, by_name)
        words = names.words(hand_in.name)
        ids = [word for word in words if len(word) >= _SHORTEST_ID_IN_A_NAME and re.search("[0-9]", word)]
        columns = set(self.directory.columns) - self.roster.row_numbers
        found = sorted({each for column in columns for each in self.directory.with_id(column, *ids)})
        named = self.directory.with_name(" ".join(word for word in words if word not in ids))
        if len(found) > 1 or (found and named and found[0] not in named):
            self._stop(hand_in, "names both", *found, *named)
        if found:
            hand_in.notes += (f"matched to the roster by the id in '{hand_in.name}'",)
        return found[0] if found else None

    def _check_strangers(self, strangers: list[HandIn], absent: list[Person], matched: int) -> None:
        """Work that is not on the roster must not be that of someone who is then listed as absent."""
        people = [each for each in strangers if not self._is_unknown_group(each)]
        full_names = [(person, words) for person in absent if len(words := names.words(person.name)) > 1]
        for each in (each for each in people if each.is_named or len(names.words(each.name)) > 1):
            letters = names.squashed(each.name)
            for person, words in full_names:
                if sum(word in letters for word in words) > 1 and names.may_be_one(each.name, person.name):
                    self._stop(each, "is not on the roster under that name, but may be", person)
        is_platforms = self.layout not in (DownloadLayout.PLAIN, DownloadLayout.GITHUB)
        if is_platforms and not matched and len(people) == len(strangers) > 1:
            self._stop(people[0], "and the others match nobody on the roster, which begins with", absent[0])

    def _is_unknown_group(self, row: HandIn) -> bool:
        if self.roster.has_groups or self.layout is DownloadLayout.GRADESCOPE:
            return False
        if row.roster_line:
            return self.layout is DownloadLayout.CANVAS and bool(row.group)
        has_no_number = self.layout is DownloadLayout.MOODLE and row.is_named and not row.id.isdigit()
        return has_no_number or names.looks_like_a_group(row.name)

    def _id_of(self, person: Person) -> str:
        return (person.ids[self.column] if self.column is not None else "") or person.id

    def _absent_row(self, person: Person, notes: tuple[str, ...]) -> HandIn:
        key = self._id_of(person)
        return _joined(HandIn(key, key, notes=notes), person)

    def _say_once(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)


def _joined(hand_in: HandIn, person: Person) -> HandIn:
    return dataclasses.replace(
        hand_in,
        name=person.name or hand_in.name,
        late=hand_in.late or person.late,
        group=hand_in.group or person.group,
        roster_id=person.id,
        roster_line=person.line,
        recorded_time=person.handed_in,
        extension=person.extension,
    )


def _with_distinct_ids(rows: list[HandIn]) -> list[HandIn]:
    """Ids of different kinds may be equal by chance. The first row keeps its id, and the others say whose."""
    seen = Counter[str]()
    for row in rows:
        key = row.id
        seen[key] += 1
        if seen[key] > 1:
            row.id = f"{key} ({row.name})" if row.name != key and seen[key] == 2 else f"{key} ({seen[key]})"
    return rows
