"""Looking people up on a roster, and finding which of its columns holds a download's ids."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from judge.classroom import names
from judge.classroom.downloads.hand_in import DownloadLayout, HandIn
from judge.classroom.roster import Person, Roster
from judge.core.errors import UsageError


class _ColumnFit(NamedTuple):
    """That a column holds the download's ids; the weightiest first."""

    agreeing_names: int = 0
    hits: int = 0
    row_number_hits: int = 0


class Directory:
    """The roster's people, each once, found by id, name or group."""

    def __init__(self, roster: Roster) -> None:
        self.roster, self.people = roster, _distinct(roster)
        self.columns = range(len(self.people[0].ids))
        self._by_id: defaultdict[tuple[int, str], list[Person]] = defaultdict(list)
        self._by_name: defaultdict[str, list[Person]] = defaultdict(list)
        self._by_group: defaultdict[str, list[Person]] = defaultdict(list)
        for person in self.people:
            for column, text in enumerate(person.ids):
                for key in {names.id_key(text), names.id_key(text.partition("@")[0])} - {""}:
                    self._by_id[column, key].append(person)
            for key in names.name_keys(person.name):
                self._by_name[key].append(person)
            self._by_group[names.squashed(person.group)].append(person)

    def with_id(self, column: int, *ids: str) -> list[Person]:
        return sorted(
            {person for each in ids for person in self._by_id.get((column, names.id_key(each)), ())}
        )

    def with_name(self, name: str) -> list[Person]:
        """Of several, such as 'Li Wei' and 'Wei Li', those spelt just so. 'liwei' could be either."""
        found = sorted({person for key in names.name_keys(name) for person in self._by_name.get(key, ())})
        tells_order = len(names.words(name)) > 1 or all("," in person.name for person in found)
        exact = [person for person in found if names.spelling(person.name) == names.spelling(name)]
        return exact if exact and tells_order else found

    def in_group(self, name: str) -> list[Person]:
        members = self._by_group.get(names.squashed(name), [])
        return [person for person in members if names.words(person.group) == names.words(name)] or members

    def shared_column(self, hand_ins: Sequence[HandIn], layout: DownloadLayout) -> int | None:
        """A school's ids are seldom a platform's, and a few of them match by chance."""
        if self.roster.platform is layout:
            return 0
        scores = {column: self._evidence(column, hand_ins) for column in self.columns}
        best = max(scores, key=lambda column: scores[column], default=None)
        return best if best is not None and any(scores[best]) else None

    def _evidence(self, column: int, hand_ins: Sequence[HandIn]) -> _ColumnFit:
        """None at all if the column holds ids of another kind."""
        hits = agreeing = differing = 0
        for each in hand_ins:
            owners = self.with_id(column, each.id, *each.other_ids)
            hits += bool(owners)
            namesakes = self.with_name(each.name) if each.is_named else []
            if each.is_named and any(names.may_be_one(each.name, person.name) for person in owners):
                agreeing += len(namesakes) < 2  # Which of two namesakes it is, is just what is in doubt.
            else:
                differing += any(person.ids[column] for person in namesakes)
        is_named = any(each.is_named for each in hand_ins)
        if column in self.roster.row_numbers:
            return _ColumnFit(row_number_hits=0 if is_named else hits)
        is_borne_out = agreeing >= max(1, differing) or not (differing or is_named)
        return _ColumnFit(agreeing, hits) if is_borne_out or 2 * hits > len(hand_ins) else _ColumnFit()


def _distinct(roster: Roster) -> list[Person]:
    """A row that repeats another is one person; an id that stands for two people is an error."""
    seen: dict[str, Person] = {}
    people = []
    for person in roster.people:
        own = (text for column, text in enumerate(person.ids) if column not in roster.row_numbers)
        key = next(filter(None, own), "")
        other = seen.setdefault(names.id_key(key), person) if key else person
        if other is person:
            people.append(person)
        elif (other.name, other.group) != (person.name, person.group):
            raise UsageError(
                f"{roster.path}:{person.line}: the id '{key}' is also on line {other.line}, "
                f"with another {'name' if other.name != person.name else 'group'}"
            )
    return people
