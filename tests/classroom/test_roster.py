import pytest
from support import write

from judge import UsageError
from judge.classroom.roster import read_roster


@pytest.mark.parametrize(
    "content",
    ["id,name\n7,Zoë Li\n", "\ufeffCS 101;;\r\n\r\n STUDENT ID ;First Name;LAST NAME\r\n7;Zoë;Li\r\n;;"],
)
def test_a_roster_as_it_was_saved(content):
    (person,) = read_roster(write("roster.csv", content.encode()))
    assert (person.ids, person.name) == (["7"], "Zoë Li")


def test_a_row_that_is_too_long():
    with pytest.raises(UsageError, match="roster.csv:2: this row has more cells"):
        read_roster(write("roster.csv", "id,name\n7,Li, Zoë"))
