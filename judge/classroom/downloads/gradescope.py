"""Gradescope: a folder submission_N each, and submission_metadata.yml, which says who handed it in."""

import re
from collections.abc import Iterator

from judge.classroom.downloads.hand_in import Attempt, Clues, HandIn, LayoutMatch, Tops, files_of
from judge.core.text import decode_typed
from judge.core.yaml_reader import Node, parse_yaml

METADATA = "submission_metadata.yml"


def fits(tops: Tops, clues: Clues) -> LayoutMatch:
    return LayoutMatch.YES if METADATA in tops else LayoutMatch.NO


def read(tops: Tops, clues: Clues) -> Iterator[HandIn]:
    content = b"".join(item.read() for item in tops.get(METADATA, ()) if item.read)
    records = parse_yaml(decode_typed(content), METADATA, most_values=3_000_000).mapping()
    for top in tops:
        if top not in records and not re.fullmatch("submission_[0-9]+", top):
            continue
        record = records[top].mapping() if top in records else {}
        items, when = files_of(tops[top], top), _text(record, ":created_at")
        serial = int(re.sub("[^0-9]", "", top)[:18] or 0)
        people = [each.mapping() for each in record[":submitters"].items()] if ":submitters" in record else []
        if not people:
            yield HandIn(
                top,
                top,
                top,
                [Attempt(items, when, number=serial)],
                notes=(f"{METADATA} names nobody for it",),
            )
        for number, person in enumerate(people, 1):
            name, email = _text(person, ":name"), _text(person, ":email")
            yield HandIn(
                _text(person, ":sid") or email or (f"{top}/{number}" if len(people) > 1 else top),
                name or email or top,
                top,
                [Attempt(list(items), when, number=serial)],
                is_named=bool(name),
                other_ids=(email,) if email else (),
                group=top if len(people) > 1 else "",
            )


def _text(record: dict[str, Node], key: str) -> str:
    return record[key].text() if key in record and not record[key].is_empty else ""
