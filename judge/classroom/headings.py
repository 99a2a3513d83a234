"""What a roster's columns are called, in the words of platforms and teachers."""

import functools
import re
from collections.abc import Sequence

from judge.classroom import names


def _any_of(*patterns: str) -> re.Pattern[str]:
    """Headings are compared without case and accents, and so are these."""
    folded = (re.sub(r"[^\x00-\x7f]+", lambda found: " ".join(names.words(found[0])), p) for p in patterns)
    return re.compile("|".join(folded))


ID = _any_of(
    "(student|user|participant|sis ?(user|login)?|canvas( user)?|moodle|login|github|org ?defined|s|u|net)? ?"
    "(id|id ?number|id no|identifier|user ?name|login)",
    "(student|participant|user|roll|registration|matric\\w*) ?(number|no|nr)",
    "matri[kc]\\w*|identifiant|identifica\\w+|identyfikator|id nummer",
    "学号|學號|学籍番号|학번|идентификатор|识别码",
)
EMAIL = _any_of("(student )?e ?mail( ?add?ress?e?)?|adresse (de )?courriel|(direccion de )?correo.*|.*почты")
ROW_NUMBER = _any_of("no|nr|number|num|n|row|index|序号")
FULL_NAME = _any_of(
    "(student|full|participant|display|sortable)? ?name|student|vollstandiger name|nom( complet)?",
    "nombre( completo)?|nome( completo)?|(volledige )?naam|imie i nazwisko|(cele )?jmeno",
    "姓名|全名|氏名|名前|이름|фио|полное имя",
)
FIRST_NAME = _any_of("(first|given) ?name|forename|vorname|prenom|voornaam|imie|имя")
LAST_NAME = _any_of("(last|family) ?name|surname|nachname|achternaam|apellidos?|cognome|nazwisko|фамилия")
GROUP = _any_of(
    "(group|team)s?( ?(name|id|number|no))?|gruppe|groupe|grupo|gruppo|groep|grupa|grupp|skupina|ryhma",
    "группа|група|小组|小組|群組|グループ|그룹",
)
STATUS = _any_of("(submission )?status|statut|estado|stato|stan|stav|статус|状态|狀態|ステータス|상태")
HANDED_IN = _any_of(
    "(submitted|handed in)( at| on)?|submission (time|date)",
    "(last modified|zuletzt geandert|derniere modification|ultima modifica\\w*|laatst gewijzigd) "
    "(submission|abgabe|travail remis|entrega|envio|consegna|inzending)",
)
DUE = _any_of("due( date)?|extension( due date| until)?|falligkeitsdatum|date de remise|fecha de entrega")
CHANGEABLE = _any_of(
    "grade can be changed|bewertung kann geandert werden|la note peut etre modifiee",
    "la calificacion (puede ser cambiada|se puede cambiar)|(a )?nota pode ser alterada",
)
GRADE = _any_of(
    "grade|bewertung|note|calificacion|nota|valutazione|cijfer|beoordeling|ocena|znamka|arvosana|betyg",
    "оценка|оцінка|成绩|成績|評点|성적",
)
MAXIMUM = _any_of(".*(maxim|massim|maksym|bestwert|bestbewertung|максимальн|最高|最大|최대).*")
COMMENTS = _any_of(
    ".*(feedback|retroalimentacion|komentar|kommentar|comment|отзыв|反馈|回饋|フィードバック|피드백).*"
)

PARTICIPANT = re.compile(
    "participant|partecipante|teilnehm|deelnemer|delta[gk]|uczestnik|účastník|osallistuja|"
    "участник|учасник|参与|參與|参加|참여|משתתף",
    re.I,
)
"""The word that Moodle's worksheet puts before each number."""
LATE = re.compile(
    r"\blate\b|zu spät|verspätet|en retard|\btarde\b|retraso|atras|in ritardo|te laat|po terminie|opóźn|"
    "опозда|позже|迟交|遲交|遅く|늦",
    re.I,
)
"""In the worksheet's status."""


def columns(header: Sequence[str], kind: re.Pattern[str]) -> list[int]:
    return [index for index, cell in enumerate(header) if cell and kind.fullmatch(_plain(cell[:200]))]


@functools.lru_cache(1 << 12)
def _plain(heading: str) -> str:
    return " ".join(names.words(heading))


def column(header: Sequence[str], kind: re.Pattern[str]) -> int | None:
    return next(iter(columns(header, kind)), None)
