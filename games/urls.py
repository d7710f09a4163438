from django.urls import path

from games.api import RulesOfPlay
from games.contests import urls as contests
from games.daily import urls as daily
from games.solo import urls as solo

urlpatterns = [
    path("rules", RulesOfPlay.as_view()),
    *solo.urlpatterns,
    *daily.urlpatterns,
    *contests.urlpatterns,
]
