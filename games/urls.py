from django.urls import path, register_converter

from core.api.routes import PathParameter
from games.api import daily, leaderboards, rules, runs


class RunId(PathParameter):
    description = "A run's `id`."
    schema = {"type": "string", "format": "uuid"}


class Date(PathParameter):
    description = "A date, as YYYY-MM-DD."
    schema = {"type": "string", "format": "date"}


register_converter(RunId, "run_id")
register_converter(Date, "date")

urlpatterns = [
    path("rules", rules.RulesOfPlay.as_view()),
    path("runs", runs.Runs.as_view()),
    path("runs/<run_id:run_id>", runs.OneRun.as_view()),
    path("runs/<run_id:run_id>/guess", runs.RunGuess.as_view()),
    path("runs/<run_id:run_id>/hint", runs.RunHint.as_view()),
    path("runs/<run_id:run_id>/stages/<ordinal:stage>/review", runs.StageReview.as_view()),
    path("leaderboards/<rule_set:rules>", leaderboards.Leaderboard.as_view()),
    path("dailies", daily.Dailies.as_view()),
    path("daily", daily.TodaysDaily.as_view()),
    path("daily/<date:date>", daily.OneDaily.as_view()),
    path("daily/<date:date>/guess", daily.DailyGuess.as_view()),
    path("daily/<date:date>/review", daily.DailyReview.as_view()),
]
