from django.urls import path, register_converter

from core.api.routes import PathParameter
from games.solo.api import leaderboards, runs


class RunId(PathParameter):
    description = "A run's `id`."
    schema = {"type": "string", "format": "uuid"}


register_converter(RunId, "run_id")

urlpatterns = [
    path("runs", runs.Runs.as_view()),
    path("runs/<run_id:run_id>", runs.OneRun.as_view()),
    path("runs/<run_id:run_id>/guess", runs.RunGuess.as_view()),
    path("runs/<run_id:run_id>/hint", runs.RunHint.as_view()),
    path("runs/<run_id:run_id>/stages/<ordinal:stage>/review", runs.StageReview.as_view()),
    path("leaderboards/<rule_set:rules>", leaderboards.Leaderboard.as_view()),
]
