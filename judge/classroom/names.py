"""Comparing ids and names as platforms and spreadsheets rewrite them."""

import functools
import re
import unicodedata

_GROUP = re.compile(
    r"\b(team|group|gruppe|groupe|grupo|gruppo|groep|grupa|equipe|equipo|pair|squad|группа|команда)s?"
    r"(\b|[0-9]|[a-z]\b)|(group|team)[0-9]*$|standardgruppe|小组|第.+组|グループ"
)


def words(text: str) -> list[str]:
    """In lower case, without accents and punctuation."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[\W_]+", " ", re.sub("['’]", "", letters.casefold())).split()


def squashed(name: str) -> str:
    return "".join(words(name))


def spelling(name: str) -> str:
    """The letters in their order and with their accents."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def id_key(text: str) -> str:
    """Spreadsheets drop leading zeros and add decimals, and Brightspace puts '#' first."""
    text = unicodedata.normalize("NFKC", text).strip().casefold().removeprefix("#")
    number = re.fullmatch(r"(?:'|=\")?([0-9]+|[0-9]{1,3}(?:[, ][0-9]{3})+)(?:[.,]0{1,2})?\"?", text)
    if not number:
        return text
    return re.sub("[, ]", "", number[1]).lstrip("0") or "0"


@functools.lru_cache(1 << 15)
def name_keys(name: str) -> frozenset[str]:
    """Two names are one if they share a key: 'Ann Lee', 'Lee, Ann' and Canvas's 'leeann' do."""
    parts = words(name)[:12]
    turns = {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}
    return frozenset(turns | {" ".join(sorted(parts))} if parts else ())


def is_part_of(short: str, full: str) -> bool:
    """Whether a name is another without its middle names, say. `short` may be squashed."""
    wanted, parts = words(short), words(full)
    if wanted and set(wanted) <= set(parts):
        return True
    joined = "".join(wanted)
    present = [part for part in parts if part in joined]
    return len(wanted) == 1 and len(present) > 1 and sum(map(len, present)) == len(joined)


def may_be_one(first: str, second: str) -> bool:
    """Whether two names agree, though one may be fuller."""
    if name_keys(first) & name_keys(second) or is_part_of(first, second) or is_part_of(second, first):
        return True
    # Canvas's 'leeannmarie' for 'Ann Lee'.
    squashed_name, parts = words(first), words(second)
    is_long = len(squashed_name) == 1 and len(parts) > 1
    return is_long and squashed_name[0].startswith(tuple(key for key in name_keys(second) if len(key) > 4))


def looks_like_a_group(name: str) -> bool:
    return bool(_GROUP.search(" ".join(words(name))))
