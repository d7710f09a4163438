from django.urls import path, register_converter

from core.api.routes import PathParameter
from games.daily import api


class Date(PathParameter):
    description = "A date, as YYYY-MM-DD."
    schema = {"type": "string", "format": "date"}


register_converter(Date, "date")

urlpatterns = [
    path("dailies", api.Dailies.as_view()),
    path("daily", api.TodaysDaily.as_view()),
    path("daily/<date:date>", api.OneDaily.as_view()),
    path("daily/<date:date>/guess", api.DailyGuess.as_view()),
    path("daily/<date:date>/review", api.DailyReview.as_view()),
]
