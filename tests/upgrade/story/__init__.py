"""What is done on a release's server to leave one of each thing that it stores.

This is the story of the newest sample. Some of it needs that release's rules, so go over it for each new one.
"""

from tests.upgrade.story import accounts, dailies, rated, rooms, solo, staff
from tests.upgrade.story.cast import Story

_DAYS_BEFORE_THE_LAST = 3  # Enough for `prune` to take the first day's games.


def tell(site, http):
    story = Story(site, http)
    accounts.add_devices(story)
    rated.play_season(story)
    for day in range(_DAYS_BEFORE_THE_LAST):
        dailies.play_earlier_day(story, day)
        story.next_day()
    story.manage("prune", "--finished-days", "2")
    assert not site.rows("SELECT 1 FROM rooms_room")

    rated.end_season(story)
    dailies.play_last_day(story)
    solo.play(story)
    rooms.finish_games(story)
    rooms.offer_rematches(story)
    accounts.fall_out(story)
    accounts.delete(story)
    staff.appoint(story)
    staff.moderate(story)
    rooms.leave_games_under_way(story)
    rated.leave_games_under_way(story)
    return story
