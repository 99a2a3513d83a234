"""Blackboard: flat files, ASSIGNMENT_USERNAME_attempt_TIME_FILE, and a receipt, ..._TIME.txt."""

import os
import re
from collections.abc import Iterator

from judge.classroom import names
from judge.classroom.downloads import online_text
from judge.classroom.downloads.hand_in import Attempt, Clues, HandIn, LayoutMatch, Tops, files_of
from judge.core.archive import Item
from judge.core.text import MIB, decode_typed

_NAME = re.compile(
    r"(?P<head>.+?_.+?)_(?:attempt|Versuch|tentative|intento|tentativa|poging|尝试)_"
    r"(?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2})-(?P<time>[0-9]{2}-[0-9]{2}-[0-9]{2})(?:\.txt|_(?P<file>.+))?",
    re.S,
)
_WHO = re.compile(r"[^:\n]+:\s*(?P<name>.*?)\s*\((?P<user>[^()\n]+)\)\s*$", re.M)
_TYPED = re.compile(r"^Submission Field:\s*(?!\s|There is no student submission)(.+?)^Comments:", re.M | re.S)
_RENAMED = re.compile(r"Original filename: *(.+?)\s+Filename: *(.+?)\s*$", re.M)


def fits(tops: Tops, clues: Clues) -> LayoutMatch:
    return LayoutMatch.YES if any(map(_NAME.fullmatch, tops)) else LayoutMatch.NO


def read(tops: Tops, clues: Clues) -> Iterator[HandIn]:
    found = list(filter(None, map(_NAME.fullmatch, tops)))
    receipts = {each[0]: _text(tops[each[0]][0]) for each in found if each[0].endswith(f"{each['time']}.txt")}
    people = {each["head"]: who for each in found if (who := _WHO.match(receipts.get(each[0], "")))}
    originals = {stored: own for text in receipts.values() for own, stored in _RENAMED.findall(text)}
    known = clues.ids | {names.id_key(who["user"]) for who in people.values()}
    title = _assignment_title(sorted({each["head"] for each in found}), known)
    for each in found:
        top, who = each[0], people.get(each["head"])
        user = each["head"].removeprefix(title)
        items = files_of(tops[top], originals.get(top) or each["file"] or top)
        if top in receipts:
            typed = [text.encode() for text in _TYPED.findall(receipts[top])]
            items = [online_text.as_source(Item(top, len(page), page.strip)) for page in typed]
        attempt = Attempt(items, f"{each['day']} {each['time'].replace('-', ':')}")
        yield HandIn(user, who["name"] if who else user, top, [attempt], is_named=bool(who))


def _text(receipt: Item) -> str:
    return decode_typed(receipt.read()) if receipt.read and receipt.size < MIB else ""


def _assignment_title(heads: list[str], users: frozenset[str]) -> str:
    """With its '_'. A title and a username may each hold more of them, so known users decide."""
    shared = os.path.commonprefix(heads)
    titles = [shared[: index + 1] for index, letter in enumerate(shared) if letter == "_"] or [""]
    return max(reversed(titles), key=lambda t: sum(names.id_key(head[len(t) :]) in users for head in heads))
