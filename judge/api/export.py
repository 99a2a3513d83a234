"""Writing a problem as a package."""

from pathlib import Path
from typing import Unpack

from judge.api.job import opened
from judge.api.problems import load_problem
from judge.core.options import Options, StrPath


def export(
    problem: StrPath, out: StrPath, *, all_solutions: bool = False, **options: Unpack[Options]
) -> tuple[str, ...]:
    """Writes an ICPC package, as a folder or a .zip. Returns notes on what it could not carry."""
    from judge.problems.export.icpc_package import check_exportable, export_package
    from judge.problems.generation.reference import has_reader_job

    loaded = load_problem(problem, options)
    check_exportable(loaded, Path(out))
    with opened(loaded, options) as job:
        has_reader = job.executor.submit(has_reader_job, loaded.rules).result()
        return export_package(job.prepared(), Path(out), has_reader, all_solutions)
