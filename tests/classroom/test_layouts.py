import pytest

from judge.classroom.downloads.layouts import sort_out
from judge.classroom.downloads.listing import Item


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        ("Ann Lee_71_assignsubmission_file/a.py", ("71", "Ann Lee", ["a.py"])),
        ("leeann_101_9001_a-1.py", ("101", "leeann", ["a.py"])),
        ("ann.py", ("ann", "ann", ["ann.py"])),
    ],
)
def test_whose_file_it_is(name, owner):
    _, (hand_in,), _ = sort_out([Item(name, 0, bytes)], set(), True)
    assert (hand_in.id, hand_in.name, [item.name for item in hand_in.items]) == owner
