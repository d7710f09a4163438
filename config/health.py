from functools import cache

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from redis import Redis, RedisError

from games.api.problems import problem_response, unavailable
from games.runtime.lanes import DATABASE_DOWN


def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


def readyz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DATABASE_DOWN:
        return problem_response(unavailable("The database is not answering."))
    redis = _redis_status()
    return JsonResponse({"status": "degraded" if redis == "down" else "ok", "database": "ok", "redis": redis})


def _redis_status() -> str:
    if not settings.REDIS_URL:
        return "unused"
    try:
        _redis(settings.REDIS_URL).ping()
    except RedisError:
        return "down"
    return "ok"


@cache
def _redis(url: str) -> Redis:
    return Redis.from_url(url, socket_timeout=0.5, socket_connect_timeout=0.5)
