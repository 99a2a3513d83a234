"""The likely cause of a rejection."""

from enum import StrEnum

from judge.core.record import record
from judge.core.verdict import Verdict


class CauseKind(StrEnum):
    """Each is given with `shared_words` and `fixed_words`."""

    shared_words: str
    """What follows a count of submissions, as in '31 open a file by name'."""
    fixed_words: str
    """What can be said without giving any test away."""

    def __new__(cls, value: str, shared_words: str = "", fixed_words: str = "") -> "CauseKind":
        kind = str.__new__(cls, value)
        kind._value_, kind.shared_words, kind.fixed_words = value, shared_words, fixed_words
        return kind

    COMPILE_ERROR = "compile-error", "do not compile", "the program does not compile"
    OTHER_DIALECT = (
        "other-dialect",
        "were written for another compiler",
        "the program was written for another compiler",
    )
    PYTHON_2 = "python-2", "were written for Python 2", "the program was written for Python 2"
    MISSING_RETURN = "missing-return", "lack a return", "a function ends without a `return`"
    VOID_MAIN = "void-main", "have void main", "main must be `int main`, and return 0"
    WRONG_FORMAT = (
        "wrong-format",
        "have a format that does not match",
        "a printf or scanf format does not match its value",
    )
    WARNING = "warning", "have a mistake that the compiler warns of", "the compiler warns of a mistake"
    SANITIZER = "sanitizer", "trip the debug build", "the debug build stopped at a mistake"
    OPENS_FILE = (
        "opens-file",
        "open a file by name",
        "the program opens a file by name, which the judge does not use",
    )
    READS_ARGUMENTS = (
        "reads-arguments",
        "read the command line",
        "the program reads its command line, which is empty",
    )
    CONFINEMENT = "confinement", "were refused a file", "the program tried to open a file that it may not use"
    PROMPTS = "prompts", "print prompts", "the program prints a prompt, which counts as part of its answer"
    WORDING = (
        "wording",
        "have the right numbers in other words",
        "the numbers are right, but not the words around them",
    )
    PRECISION = (
        "precision",
        "are off in the last digits",
        "the numbers are close, but their digits are not the same",
    )
    LETTER_CASE = "letter-case", "differ in letter case", "only capital and small letters differ"
    SPACING = "spacing", "differ in spacing", "only spaces or line breaks differ"
    CHARACTER = "character", "have a character too many or too few", "a character is missing, extra or wrong"
    LOOKALIKE = (
        "lookalike",
        "print a character that only looks right",
        "a character only looks like the right one",
    )
    TYPO = "typo", "have a word that is one letter off", "a word is one letter off"
    PADDING = "padding", "differ in leading zeros", "a number has the wrong count of zeros in front"
    EXTRA_LINE = "extra-line", "print lines too many", "the output has lines too many"
    MISSING_LINE = "missing-line", "leave lines out", "the output lacks some lines"
    ORDER = "order", "print things in another order", "the right lines or values are printed in another order"
    EXTRA_TEXT = (
        "extra-text",
        "print something besides the answer",
        "the output has something besides the answer",
    )
    MISSING_TEXT = "missing-text", "leave part of the answer out", "the output lacks a part of the answer"
    OFF_BY_ONE = "off-by-one", "are off by one throughout", "the output is off by one throughout"
    OVERFLOW = (
        "overflow",
        "have a number that overflowed",
        "a number is too large for its type, or is no number",
    )
    ECHO = "echo", "print their input back", "the program prints its input back"
    UNREAD_INPUT = "unread-input", "leave input unread", "the program ends without reading all of its input"
    LAST_NEWLINE = (
        "last-newline",
        "depend on how the input ends",
        "the program depends on whether the input ends in a line break",
    )
    LOOP = "loop", "stay in a loop", "the program was still in one loop when its time ran out"
    NEVER_CALLED = "never-called", "never call their main function", "the main function is never called"
    PRINTS_RESULT = (
        "prints-result",
        "print what they should return",
        "the function prints what it should return",
    )
    SECOND_SCANNER = (
        "second-scanner",
        "make a second Scanner",
        "a second Scanner finds the input already taken",
    )
    UNSET_VARIABLE = (
        "unset-variable",
        "read an unset variable",
        "a variable is read before it is given a value",
    )
    REPEATS = "repeats", "print one thing over and over", "the program prints the same thing over and over"
    LEAK = "leak", "leak memory", "some memory is never freed"
    READS_PAST_END = (
        "reads-past-end",
        "read past the end of the input",
        "the program asked for more input than the test has",
    )
    RIGHT_SO_FAR = "right-so-far", "were right until they stopped", "the output was right as far as it went"
    NO_OUTPUT = "no-output", "print nothing", "the program printed nothing"
    WRONG_ANSWER = "wrong-answer", "give a wrong answer", "the answer is wrong"
    CRASH = "crash", "crash", "the program crashed"
    TOO_SLOW = "too-slow", "are too slow", "the program did not finish in time"
    TOO_MUCH_MEMORY = "too-much-memory", "use too much memory", "the program used too much memory"
    TOO_MUCH_OUTPUT = "too-much-output", "print too much", "the program printed too much"

    @property
    def repeats_verdict(self) -> bool:
        return self in _BY_VERDICT.values() and self is not CauseKind.SPACING


_BY_VERDICT = {
    Verdict.WA: CauseKind.WRONG_ANSWER,
    Verdict.PE: CauseKind.SPACING,
    Verdict.RE: CauseKind.CRASH,
    Verdict.TLE: CauseKind.TOO_SLOW,
    Verdict.MLE: CauseKind.TOO_MUCH_MEMORY,
    Verdict.OLE: CauseKind.TOO_MUCH_OUTPUT,
    Verdict.CE: CauseKind.COMPILE_ERROR,
}


@record
class Cause:
    kind: CauseKind
    message: str = ""
    """Empty when the evidence says no more than the verdict does."""
    test: str = ""
    """The test whose run gave the evidence, which the message may quote; empty if the build gave it."""
    advice: str = ""
    """For the teacher alone: the flag under which this would pass."""

    def without_evidence(self) -> "Cause":
        """For someone who may not see its test."""
        return Cause(self.kind, self.kind.fixed_words if self.message else "")


def plain_cause(verdict: Verdict) -> Cause | None:
    """For a rejection that nothing more is known of."""
    return Cause(_BY_VERDICT[verdict]) if verdict.is_rejection else None
