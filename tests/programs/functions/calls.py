"""Grading a function on calls."""

import json
from pathlib import Path

from support import require, write

import judge

TOOLS = {"c": "gcc", "cpp": "g++", "java": "javac", "rs": "rustc", "go": "go", "js": "node", "ts": "tsc"}


def write_calls(*calls):
    """Each call is its arguments, and then its result."""
    for number, (*arguments, result) in enumerate(calls, 1):
        write(f"tests/{number}.in", "".join(json.dumps(each) + "\n" for each in arguments))
        write(f"tests/{number}.ans", json.dumps(result) + "\n")
    return "tests"


def graded(file, source, signature, *calls, **options):
    require(TOOLS.get(Path(file).suffix[1:], "python3"))
    result = judge.grade(write_calls(*calls), write(file, source), function=signature, **options)
    return result.submissions[0]


def said(submission):
    """All that a student could be shown."""
    texts = [submission.message, submission.compile_log]
    for test in submission.tests:
        texts += [test.message, test.stderr, test.output, *(each.message for each in test.failures)]
    return "\n".join(filter(None, texts))
