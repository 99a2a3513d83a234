"""Tells a label, such as 'Sum', from a word that may be a result, such as 'Alice', by the text alone."""

import re

_USUAL = frozenset(
    """
    a an the this that these there it its you your we our my i in on at for of to from after is are was has
    have and so then here now each all final new next last please enter hello thanks done ok case test line
    step answer ans result res output out value val number num count total sum product difference quotient
    remainder mean average avg median mode min max minimum maximum least most largest smallest greatest
    biggest highest lowest longest shortest best range size length len width height depth area volume radius
    diameter perimeter surface side angle slope root square cube power factorial factor gcd lcm digit index
    position rank level score point grade mark winner player name age price cost amount pay wage salary tax
    tip change balance interest profit discount rate ratio percent time day week month year hour minute
    second speed weight mass force energy temperature temp celsius fahrenheit kelvin degree bmi mile meter
    metre word letter vowel item soma suma somma somme summe som resultado resultat résultat risultato
    ergebnis antwort resposta respuesta réponse valor valeur wert media média moyenne área aire fläche
    umfang maior menor mayor anzahl wynik ответ результат сумма итого площадь
    """.split()  # noqa: SIM905
)
_COMMON_NOUN = re.compile(r"\w{3}(tion|sion|ment|ity|ness|ence|ance|ing|ed|ung|ción|ção|zione)$")
_WORD = re.compile(r"[^\W\d_]{2,}")
_LABEL_START = re.compile(r"^\W*\w+(?=( [a-z]+)+ ?:| ?=)")
"""The first word of 'Warm enough: 3' has a capital only because it is the first."""


def possible_names(text: str) -> set[str]:
    """In lower case: the words that have a capital or a line to themselves, and are no usual label."""
    found = set()
    for line in text.splitlines():
        is_alone = len(_WORD.findall(line)) == 1
        words = _WORD.findall(_LABEL_START.sub("", line))
        found |= {word.lower() for word in words if word[0].isupper() or (is_alone and word.islower())}
    return {
        word for word in found if not ({word, word.removesuffix("s")} & _USUAL or _COMMON_NOUN.search(word))
    }
