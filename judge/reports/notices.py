"""What a reader must be told before any result."""

from judge.core.results.any import Result
from judge.core.results.kinds import ResultKind


def notices(result: Result) -> list[str]:
    sandbox = getattr(result, "sandbox", None)  # Some jobs run no program.
    unconfined = sandbox.warning if sandbox and result.kind is not ResultKind.DRY_RUN else ""
    return [*result.warnings, *filter(None, [unconfined])]
