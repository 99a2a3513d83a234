"""How a search's time is shared."""

from judge.core.schema import Framing
from judge.search.lanes import Lane
from judge.search.schedule import Schedule
from judge.search.sources.base import InputSource


class Special(InputSource):
    has_sizes = False


def lane_of(source, is_large=False):
    return Lane(source, Schedule(None, Framing(), 1), is_large)


def test_a_source_that_finds_something_new_gets_more_time_and_fresh_inputs_keep_theirs():
    small, large = lane_of(InputSource()), lane_of(InputSource(), is_large=True)
    fruitful, barren = lane_of(Special()), lane_of(Special())
    lanes = [small, large, fruitful, barren]
    for _ in range(300):
        lane = min(lanes, key=lambda each: each.spent)
        lane.taken += 1
        lane.charge_by_time(0.4, 64, 64, found_new=lane is fruitful)
    assert fruitful.taken > 1.8 * large.taken and large.taken > 5 * barren.taken > 0
    assert small.taken > 1.8 * large.taken


def test_a_round_holds_as_many_inputs_as_fit_its_time():
    quick, slow = lane_of(InputSource()), lane_of(InputSource())
    quick.charge_by_time(0.001, 24, 24, found_new=False)
    slow.charge_by_time(0.8, 64, 40, found_new=False)
    assert (quick.next_step().inputs, slow.next_step().inputs) == (96, 20)
