"""The likely cause of a rejection."""

from enum import StrEnum

from judge.core.record import record
from judge.core.verdict import Verdict


class CauseKind(StrEnum):
    COMPILE_ERROR = "compile-error"
    OTHER_DIALECT = "other-dialect"
    PYTHON_2 = "python-2"
    MISSING_RETURN = "missing-return"
    VOID_MAIN = "void-main"
    WRONG_FORMAT = "wrong-format"
    WARNING = "warning"
    SANITIZER = "sanitizer"
    OPENS_FILE = "opens-file"
    READS_ARGUMENTS = "reads-arguments"
    CONFINEMENT = "confinement"
    PROMPTS = "prompts"
    WORDING = "wording"
    PRECISION = "precision"
    LETTER_CASE = "letter-case"
    SPACING = "spacing"
    CHARACTER = "character"
    LOOKALIKE = "lookalike"
    TYPO = "typo"
    PADDING = "padding"
    EXTRA_LINE = "extra-line"
    MISSING_LINE = "missing-line"
    ORDER = "order"
    NEVER_CALLED = "never-called"
    PRINTS_RESULT = "prints-result"
    SECOND_SCANNER = "second-scanner"
    UNSET_VARIABLE = "unset-variable"
    REPEATS = "repeats"
    LEAK = "leak"
    READS_PAST_END = "reads-past-end"
    RIGHT_SO_FAR = "right-so-far"
    NO_OUTPUT = "no-output"
    WRONG_ANSWER = "wrong-answer"
    CRASH = "crash"
    TOO_SLOW = "too-slow"
    TOO_MUCH_MEMORY = "too-much-memory"
    TOO_MUCH_OUTPUT = "too-much-output"

    @property
    def title(self) -> str:  # type: ignore[override]
        """What follows a count of submissions, as in '31 open a file by name'."""
        return _WORDS[self][0]

    @property
    def repeats_verdict(self) -> bool:
        return self in _BY_VERDICT.values() and self is not CauseKind.SPACING

    @property
    def fixed_words(self) -> str:
        """What can be said without giving any test away."""
        return _WORDS[self][1]


_WORDS = {
    "compile-error": ("do not compile", "the program does not compile"),
    "other-dialect": ("were written for another compiler", "the program was written for another compiler"),
    "python-2": ("were written for Python 2", "the program was written for Python 2"),
    "missing-return": ("lack a return", "a function ends without a `return`"),
    "void-main": ("have void main", "main must be `int main`, and return 0"),
    "wrong-format": (
        "have a format that does not match",
        "a printf or scanf format does not match its value",
    ),
    "warning": ("have a mistake that the compiler warns of", "the compiler warns of a mistake"),
    "sanitizer": ("trip the debug build", "the debug build stopped at a mistake"),
    "opens-file": ("open a file by name", "the program opens a file by name, which the judge does not use"),
    "reads-arguments": ("read the command line", "the program reads its command line, which is empty"),
    "confinement": ("were refused a file", "the program tried to open a file that it may not use"),
    "prompts": ("print prompts", "the program prints a prompt, which counts as part of its answer"),
    "wording": (
        "have the right numbers in other words",
        "the numbers are right, but not the words around them",
    ),
    "precision": ("are off in the last digits", "the numbers are close, but their digits are not the same"),
    "letter-case": ("differ in letter case", "only capital and small letters differ"),
    "spacing": ("differ in spacing", "only spaces or line breaks differ"),
    "character": ("have a character too many or too few", "a character is missing, extra or wrong"),
    "lookalike": ("print a character that only looks right", "a character only looks like the right one"),
    "typo": ("have a word that is one letter off", "a word is one letter off"),
    "padding": ("differ in leading zeros", "a number has the wrong count of zeros in front"),
    "extra-line": ("print lines too many", "the output has lines too many"),
    "missing-line": ("leave lines out", "the output lacks some lines"),
    "order": ("print the lines in another order", "the lines are right, but in another order"),
    "never-called": ("never call their main function", "the main function is never called"),
    "prints-result": ("print what they should return", "the function prints what it should return"),
    "second-scanner": ("make a second Scanner", "a second Scanner finds the input already taken"),
    "unset-variable": ("read an unset variable", "a variable is read before it is given a value"),
    "repeats": ("print one thing over and over", "the program prints the same thing over and over"),
    "leak": ("leak memory", "some memory is never freed"),
    "reads-past-end": (
        "read past the end of the input",
        "the program asked for more input than the test has",
    ),
    "right-so-far": ("were right until they stopped", "the output was right as far as it went"),
    "no-output": ("print nothing", "the program printed nothing"),
    "wrong-answer": ("give a wrong answer", "the answer is wrong"),
    "crash": ("crash", "the program crashed"),
    "too-slow": ("are too slow", "the program did not finish in time"),
    "too-much-memory": ("use too much memory", "the program used too much memory"),
    "too-much-output": ("print too much", "the program printed too much"),
}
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
