from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from games.api.problems import problem_response, unavailable
from games.runtime import rate_limits
from games.runtime.lanes import DATABASE_DOWN


def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


def readyz(request: HttpRequest) -> HttpResponse:
    try:
        ping_database()
    except DATABASE_DOWN:
        return problem_response(unavailable("The database is not answering."))
    redis = "unused" if not settings.REDIS_URL else "ok" if rate_limits.redis_answers() else "down"
    return JsonResponse({"status": "degraded" if redis == "down" else "ok", "database": "ok", "redis": redis})


def ping_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
