from django.urls import path, register_converter

from core.api.routes import PathParameter
from games.contests.api import contests, results


class ContestCode(PathParameter):
    description = "A contest's code. Case, spaces and hyphens are ignored."


register_converter(ContestCode, "contest_code")

_ONE = "contests/<contest_code:code>"
urlpatterns = [
    path("contests", contests.Contests.as_view()),
    path(_ONE, contests.OneContest.as_view()),
    path(f"{_ONE}/join", contests.JoinContest.as_view()),
    path(f"{_ONE}/leave", contests.LeaveContest.as_view()),
    path(f"{_ONE}/start", contests.StartContest.as_view()),
    path(f"{_ONE}/end", contests.EndContest.as_view()),
    path(f"{_ONE}/kick", contests.KickFromContest.as_view()),
    path(f"{_ONE}/guess", contests.ContestGuess.as_view()),
    path(f"{_ONE}/report", contests.ContestReport.as_view()),
    path(f"{_ONE}/standings", results.Standings.as_view()),
    path(f"{_ONE}/standings.csv", results.StandingsCsv.as_view()),
    path(f"{_ONE}/entrants/<player_id:player_id>", results.OneEntrant.as_view()),
    path(f"{_ONE}/boards/<ordinal:board>/review", results.ContestReview.as_view()),
]
