"""To be deleted once its callers import `JudgedProgram`."""

from judge.grading.judged_program import JudgedProgram

Trial = JudgedProgram
