from django.urls import path

from rooms.rated.api import queue, ratings

urlpatterns = [
    path("queue", queue.Queue.as_view()),
    path("queue/counts", queue.Counts.as_view()),
    path("ratings/<rated_rule_set:rules>", ratings.RatingList.as_view()),
    path("players/<player_id:player_id>", ratings.OnePlayer.as_view()),
    path("players/<player_id:player_id>/ratings/<rated_rule_set:rules>", ratings.RatingHistory.as_view()),
]
