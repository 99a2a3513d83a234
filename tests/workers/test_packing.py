"""A program travels to workers by digest."""

import pickle
from dataclasses import replace

from judge.core.program import Language, Program
from judge.workers.packing import JobPacker


def test_a_job_holds_no_source_and_unpacks_to_the_same_programs():
    program = Program("ann", "ann/a.c", Language("c"), (("a.c", b"marker" * 50_000),), "a.c")
    job = [program, replace(program, name="bo", path="bo/a.c")]
    packed = JobPacker({}).pack(job)
    assert b"marker" not in packed and pickle.loads(packed) == job
