"""Staff's actions on a contest. Each is written to the admin's log, and is safe to submit twice."""

from contextlib import suppress

from django.contrib.admin.models import CHANGE, LogEntry

from core.outages.judging import TooSoonToTell
from games.contests.actions import ending
from games.contests.actions.changes import locked_contest


def clear_title(code: str, staff_id: int) -> None:
    with locked_contest(code) as contest:
        if contest.title:
            contest.title = ""
            contest.save(update_fields=["title"])
            LogEntry.objects.log_actions(staff_id, [contest], CHANGE, "Title cleared.")


def end(code: str, staff_id: int) -> None:
    with locked_contest(code) as contest:
        if ending.close(contest):
            LogEntry.objects.log_actions(staff_id, [contest], CHANGE, "Ended.")
    with suppress(TooSoonToTell):  # The timer will finish it in a moment.
        ending.settle(code)
