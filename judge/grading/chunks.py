"""To be deleted once the command starts its workers with judge.grading.jobs."""

import judge.grading.jobs  # noqa: F401
