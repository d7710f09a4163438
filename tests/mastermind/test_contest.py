import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind.contest import TIME_TO_RETRY, Series, end_time
from mastermind.outages import Outage
from tests.support.rows import row


@pytest.mark.parametrize(
    ("outages", "ends_at"),
    [
        ([], 160),
        ([(110, 115)], 165),
        ([(80, 100)], 160),
        ([(90, 105)], 165),
        ([(160, 200)], 160),
        ([(110, 130), (165, 168)], 183),
        ([(159, 200)], 210),
    ],
    ids=["none", "within", "before", "over the start", "after", "in the time given", "over the end"],
)
def test_the_end_moves_on_by_the_time_lost(outages, ends_at):
    assert (
        end_time(100_000, 60, [Outage(start * 1000, end * 1000) for start, end in outages]) == ends_at * 1000
    )


@given(st.lists(st.integers(0, 200_000), unique=True, max_size=12).map(sorted))
def test_a_contest_always_has_its_full_time_and_little_more(moments):
    outages = [Outage(*span) for span in zip(moments[::2], moments[1::2], strict=False)]
    ends_at = end_time(20_000, 60, outages)
    lost = sum(max(0, min(each.end, ends_at) - max(each.start, 20_000)) for each in outages)
    assert 60_000 <= ends_at - 20_000 - lost <= 60_000 + TIME_TO_RETRY * len(outages)


@pytest.mark.parametrize(
    ("outages", "time_ms"), [([], 900), ([(200, 500)], 600), ([(0, 300), (900, 2000)], 600), ([(0, 2000)], 0)]
)
def test_a_boards_time_leaves_outages_out(outages, time_ms):
    series = Series.of([row("PBGO")], 10)
    for number, (letters, at) in enumerate((("ROYG", 100), ("PBGO", 1000)), start=1):
        series = series.guess(1, number, row(letters), at, lambda _: [Outage(*span) for span in outages])
    assert series.score == {"cracked": 1, "guesses": 2, "time_ms": time_ms}
