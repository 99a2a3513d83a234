from judge.formats import framing
from judge.model.format import Framing
from judge.shrinking.descent import shrink_cases


def test_an_assert_in_read_makes_a_step_invalid():
    def read(r):
        values = r.array("a", r.integer("n", 1, 9), 0, 99)
        assert len(values) != 3
        return values

    def first_failing(options):
        return next((option for option in options if max(option[0].value) >= 40), None)

    *_, (case,) = shrink_cases([framing.parse_case("4\n3 71 9 50\n", read)], Framing(), read, first_failing)
    assert case.text == "1\n40\n"
