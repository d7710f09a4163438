"""Staff's actions on a contest. Each is written to the admin's log, and is safe to submit twice."""

from contextlib import suppress

from django.contrib.admin.models import CHANGE, LogEntry

from games.contests.actions import ending
from games.contests.actions.changes import locked_contest
from games.contests.timing import retry_until_judged
from mastermind.refusal import Refusal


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
    with suppress(Refusal):  # It is closed already, so the timer will finish it.
        retry_until_judged(lambda: ending.settle(code))
