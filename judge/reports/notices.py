"""What a reader must be told before any result."""

from judge.core.results.any import Result


def notices(result: Result) -> list[str]:
    sandbox = getattr(result, "sandbox", None)  # Some jobs run no program, and Ctrl-C may come before any.
    unconfined = sandbox.warning if sandbox and sandbox.reason else ""
    return [*result.warnings, *filter(None, [unconfined])]


def is_warning(notice: str) -> bool:
    """One that begins 'from p.md:' only tells what was taken from the statement."""
    return not notice.startswith("from ")
