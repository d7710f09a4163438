"""The daily code follows the player's own day, and changing time zone neither earns nor costs anything."""

import zoneinfo
from datetime import date, datetime, timedelta

import pytest

from games.daily.models import DailyCode
from mastermind import days
from mastermind.instants import from_datetime, to_text
from players.models import Player
from tests.games.daily.test_daily import CODE, MISS, attempt, play, streaks
from tests.support.clients import ok, refusal

LOS_ANGELES, SYDNEY = "America/Los_Angeles", "Australia/Sydney"
WESTMOST, EASTMOST = "Pacific/Pago_Pago", "Pacific/Kiritimati"  # 25 hours apart.
SUNDAY, MONDAY, TUESDAY, WEDNESDAY, THURSDAY = (f"2027-01-{day}" for day in range(10, 15))


def instant(text):
    return from_datetime(datetime.fromisoformat(text))


@pytest.fixture(autouse=True)
def at(db, time):
    """Sets the clock, from a date and a time with its offset."""
    dates = (date.fromisoformat(SUNDAY) + timedelta(days) for days in range(7))
    DailyCode.objects.bulk_create(DailyCode(date=day, secret=",".join(CODE)) for day in dates)

    def set_clock(day, time_of_day):
        time.now = instant(f"{day}T{time_of_day}")

    return set_clock


def move(player, zone):
    return ok(player.request("PATCH", "/me", json={"time_zone": zone}))


def listed(player):
    return [(board["date"], board["status"]) for board in player.get("/dailies")["results"]]


def test_monday_afternoon_and_tuesday_evening_in_los_angeles_are_a_streak(at, host):
    at(MONDAY, "15:00-08:00")
    move(host, LOS_ANGELES)
    assert play(host, CODE)["next_at"] == "2027-01-12T08:00:00.000Z"
    at(TUESDAY, "17:00-08:00")
    assert refusal(attempt(host, 1, CODE, WEDNESDAY)) == (404, "not_found")
    daily = play(host, CODE)
    assert (daily["date"], streaks(daily)) == (TUESDAY, (2, 2))
    assert daily["share"].startswith(f"Mastermind {TUESDAY}")


def test_each_field_of_me_changes_alone_and_a_refusal_changes_neither(host):
    assert host.get("/me")["time_zone"] == "UTC"
    assert move(host, " america/los_angeles").items() >= {"name": "Host", "time_zone": LOS_ANGELES}.items()
    renamed = ok(host.request("PATCH", "/me", json={"name": "Ada", "time_zone": None}))
    assert (renamed["name"], renamed["time_zone"]) == ("Ada", LOS_ANGELES)
    assert host.request("PATCH", "/me", json={"name": "Bo", "time_zone": "Mars"}).status_code == 400
    assert ok(host.request("PATCH", "/me", json={})) == renamed


@pytest.mark.parametrize(
    "zone", ["", "America", "localtime", "posix/UTC", "Factory", "tzdata.zi", "../UTC", "UTC\0", "+02:00", 7]
)
def test_only_an_iana_name_is_a_time_zone(host, zone):
    reply = host.request("PATCH", "/me", json={"time_zone": zone})
    assert refusal(reply) == (400, "invalid_request")
    assert reply.json()["errors"][0]["pointer"] == "/time_zone"


def test_the_hosts_zone_files_are_not_read(tmp_path):
    (tmp_path / "Asia").mkdir()
    for name in ("Asia/Calcutta", "Asia/Atlantis"):
        (tmp_path / name).write_bytes(b"TZif, but damaged")
    zoneinfo.reset_tzpath([tmp_path])
    days._zone_names.cache_clear()
    try:
        assert days.find_zone("Asia/Atlantis") is None
        calendar = days.Calendar(days.find_zone("Asia/Calcutta"))
        assert to_text(calendar.midnight_after(date(2027, 1, 1))) == "2027-01-01T18:30:00.000Z"
    finally:
        zoneinfo.reset_tzpath()


@pytest.mark.parametrize(
    ("zone", "day", "ends"),
    [
        (LOS_ANGELES, "2024-03-10", "2024-03-11T07:00Z"),  # It has 23 hours.
        (LOS_ANGELES, "2024-11-03", "2024-11-04T08:00Z"),  # It has 25.
        ("America/Havana", "2024-03-09", "2024-03-10T05:00Z"),  # 00:00 is skipped.
        ("America/Havana", "2024-11-02", "2024-11-03T04:00Z"),  # 00:00 comes twice.
        ("America/Santiago", "2024-04-06", "2024-04-07T04:00Z"),  # 23:00 comes twice.
        ("America/Nuuk", "2024-03-30", "2024-03-31T01:00Z"),  # 23:00 is skipped.
    ],
)
def test_the_date_changes_at_next_at_when_the_clocks_change(time, host, zone, day, ends):
    time.now = instant(ends) - 1
    move(host, zone)
    daily = host.get("/daily")
    assert (daily["date"], instant(daily["next_at"])) == (day, instant(ends))
    for _ in range(4):
        time.advance(1800)
        assert host.get("/daily")["date"] == str(date.fromisoformat(day) + timedelta(1))


def test_a_date_has_one_code_and_one_board_in_every_zone(at, host, guest):
    at(TUESDAY, "01:00+11:00")
    move(host, SYDNEY)
    early = play(host, MISS, CODE)
    move(host, LOS_ANGELES)
    assert (host.get("/daily")["date"], host.get("/daily")["secret"]) == (MONDAY, None)
    assert refusal(guest.request("GET", f"/daily/{TUESDAY}")) == (404, "not_found")
    at(TUESDAY, "12:00-08:00")
    assert host.get("/daily")["guesses"] == early["guesses"]
    assert play(guest, CODE)["results"]["cracked"][:2] == [1, 1]


def test_a_board_that_has_closed_never_opens_again(at, host):
    at(MONDAY, "12:00+14:00")
    move(host, EASTMOST)
    play(host, MISS)
    at(WEDNESDAY, "00:00+14:00")
    assert host.get(f"/daily/{MONDAY}")["secret"] == list(CODE)
    move(host, WESTMOST)
    assert (host.get("/daily")["date"], host.get("/daily")["status"]) == (MONDAY, "failed")
    assert refusal(attempt(host, 2, CODE, MONDAY)) == (409, "wrong_status")


def test_moving_east_neither_closes_a_board_nor_shows_its_code(at, host, guest):
    at(MONDAY, "23:30-11:00")
    for player in (host, guest):
        move(player, WESTMOST)
    play(host, MISS)
    move(host, EASTMOST)
    assert (host.get("/daily")["date"], host.get(f"/daily/{MONDAY}")["secret"]) == (WEDNESDAY, None)
    play(guest, CODE)
    at(TUESDAY, "23:59-11:00")
    assert guest.get(f"/daily/{MONDAY}")["results"]["failed"] == 0
    assert play(host, CODE, day=MONDAY)["status"] == "cracked"


@pytest.mark.parametrize("route", [[LOS_ANGELES], [EASTMOST, WESTMOST], [WESTMOST, SYDNEY, LOS_ANGELES]])
def test_going_back_does_not_repair_a_streak(at, host, route):
    for day in (SUNDAY, MONDAY):
        at(day, "12:00Z")
        play(host, CODE)
    at(WEDNESDAY, "01:00Z")
    for zone in route:
        move(host, zone)
    daily = host.get("/daily")
    assert (daily["date"], streaks(daily)) == (TUESDAY, (0, 2))
    assert streaks(play(host, CODE)) == (1, 2)
    at(WEDNESDAY, "12:00-08:00")
    assert streaks(play(host, CODE)) == (2, 2)


def test_going_back_does_not_hide_a_failure(at, host):
    at(MONDAY, "12:00Z")
    play(host, CODE)
    at(TUESDAY, "01:00Z")
    play(host, *[MISS] * 8)
    move(host, LOS_ANGELES)
    assert streaks(host.get("/daily")) == (0, 1)


def test_a_traveller_going_west_has_the_rest_of_the_day(at, host):
    at(MONDAY, "12:00Z")
    play(host, CODE)
    at(TUESDAY, "23:00Z")
    move(host, SYDNEY)
    move(host, LOS_ANGELES)
    at(TUESDAY, "23:00-08:00")
    assert streaks(play(host, CODE)) == (2, 2)


@pytest.mark.parametrize("plays_it", [True, False])
def test_a_date_skipped_by_going_east_lasts_as_it_would_have_at_home(at, host, plays_it):
    at(MONDAY, "20:00-08:00")
    move(host, LOS_ANGELES)
    play(host, CODE)
    at(WEDNESDAY, "08:00+11:00")
    move(host, "Pacific/Auckland")
    move(host, SYDNEY)
    daily = host.get("/daily")
    assert (daily["date"], streaks(daily)) == (WEDNESDAY, (1, 1))
    play(host, CODE)
    assert listed(host) == [(WEDNESDAY, "cracked"), (TUESDAY, "playing"), (MONDAY, "cracked")]
    at(TUESDAY, "23:59:59-08:00")
    if plays_it:
        play(host, MISS, day=TUESDAY)
    at(WEDNESDAY, "00:00-08:00")
    if plays_it:
        assert streaks(play(host, CODE, day=TUESDAY)) == (3, 3)
    else:
        assert refusal(attempt(host, 1, CODE, TUESDAY)) == (404, "not_found")
        assert listed(host) == [(WEDNESDAY, "cracked"), (MONDAY, "cracked")]


def test_two_dates_may_be_skipped_at_once(at, host):
    at(SUNDAY, "12:00-11:00")
    move(host, WESTMOST)
    play(host, CODE)
    at(MONDAY, "23:30-11:00")
    move(host, EASTMOST)
    assert [streaks(play(host, CODE, day=day))[0] for day in (MONDAY, TUESDAY, WEDNESDAY)] == [2, 3, 4]


def test_a_player_with_no_streak_gets_no_extra_date(at, host):
    at(TUESDAY, "08:00+11:00")
    move(host, SYDNEY)
    assert (listed(host), refusal(attempt(host, 1, CODE, MONDAY))) == ([], (404, "not_found"))


def test_little_is_kept_of_many_moves_and_nothing_after_deletion(time, host):
    for _ in range(8):
        time.advance(86_400)
        for zone in (WESTMOST, EASTMOST):
            move(host, zone)
    assert 1 <= len(Player.objects.get().fixed_date_ends) <= 4
    host.request("DELETE", "/me")
    assert Player.objects.values_list("time_zone", "fixed_date_ends").get() == ("UTC", None)
