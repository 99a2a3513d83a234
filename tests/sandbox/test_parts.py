"""The parts of the sandbox that need no running program."""

import errno
import os
from pathlib import Path

import pytest
from support import write_all

from judge.core.spool import Spool
from judge.sandbox.facts import STAND_INS, TEST_STAND_IN, Redirection
from judge.sandbox.mediation.path_calls import Intent
from judge.sandbox.mediation.redirection import StandIns, likeliest_output
from judge.sandbox.relay import Transcript
from judge.sandbox.scratch import Scratch


def test_a_file_is_the_test_until_the_program_writes_to_that_name():
    written = {}
    stand_ins = StandIns(Redirection("any"), written)
    assert stand_ins.find("d/x.txt", Intent.READ) == stand_ins.find("d/x.txt", Intent.LOOK) == TEST_STAND_IN
    assert stand_ins.find("d/x.txt", Intent.REMOVE) == 0
    assert stand_ins.find("d", Intent.LOOK) == STAND_INS
    own = stand_ins.find(".\\d\\x.txt", Intent.WRITE)
    assert own != TEST_STAND_IN and stand_ins.find("d/x.txt", Intent.READ) == own
    assert written == {".\\d\\x.txt": own}


def test_no_file_is_the_test_for_a_program_that_reads_standard_input():
    assert StandIns(Redirection(output_name="out"), {}).find("in.txt", Intent.READ) == -errno.ENOENT


@pytest.mark.parametrize(
    ("sizes", "chosen"),
    [
        ({"work.txt": 9, "a.out": 1}, "a.out"),
        ({"a.txt": 1, "b.txt": 9, "debug.txt": 99}, "b.txt"),
        ({"out.txt": 0, "err.log": 5}, ""),
    ],
)
def test_which_written_file_is_the_output(sizes, chosen):
    assert likeliest_output({name: Spool(bytes(size)) for name, size in sizes.items()}) == chosen


def test_a_scratch_folder_gives_back_plain_files_within_a_size_and_is_wiped():
    write_all({"outside/kept": "x"})
    os.mkdir("scratch")
    scratch = Scratch("scratch")
    scratch.place({"a/b": Spool(b"12345"), ".hidden": Spool(b"x"), "empty": None})
    os.symlink("../outside", "scratch/link")
    assert {name: file.read() for name, file in scratch.collect(("*",), 5).items()} == {"a/b": b"12345"}
    assert scratch.collect(("*",), 4) is None
    scratch.remove()
    assert not Path("scratch").exists() and Path("outside/kept").exists()


def test_a_transcript_joins_pieces_and_keeps_both_ends():
    transcript = Transcript()
    for turn in range(300):
        transcript.add(b">", b"ask ")
        transcript.add(b">", b"%d\n" % turn)
        transcript.add(b"<", b"no\n")
    lines = transcript.render().splitlines()
    assert (lines[0], lines[150], lines[-2], len(lines)) == (b"> ask 0", b"[...]", b"> ask 299", 201)


def test_a_spool_reads_the_same_in_memory_and_on_disk():
    spool, piece = Spool(), bytes(range(256)) * 4096
    for count in range(1, 7):
        spool.append(piece)
        assert spool.size == count * len(piece) and spool.read(spool.size - 2) == b"\xfe\xff"
    assert b"".join(spool.chunks()) == piece * 6
