from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from core import rate_limits
from core.api.problems import problem_response
from core.bus import bus
from core.database.connections import DATABASE_DOWN, note_failure, recent_failure
from core.hooks import Hook
from core.refusals import unavailable
from mastermind.refusal import Refusal

# For /readyz. Each check gives a reason why games would fail now, or None.
readiness_checks: Hook[[], str | None] = Hook()


def healthz(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


def readyz(request: HttpRequest) -> HttpResponse:
    if refusal := _why_games_would_fail():
        return problem_response(refusal)
    if trouble := rate_limits.redis_trouble() or _subscription_trouble():
        return JsonResponse({"status": "degraded", "database": "ok", "redis": "down", "detail": trouble})
    return JsonResponse({"status": "ok", "database": "ok", "redis": "ok" if settings.REDIS_URL else "unused"})


def _why_games_would_fail() -> Refusal | None:
    try:
        ping_database()
        reason = recent_failure() or next(filter(None, readiness_checks.run()), None)
    except DATABASE_DOWN:
        return unavailable("The database is not answering.")
    except DatabaseError as error:
        note_failure(error)
        return unavailable(recent_failure() or "The database refuses what games ask of it.")
    return unavailable(reason) if reason else None


def _subscription_trouble() -> str | None:
    if settings.REDIS_URL and bus.is_failing:
        return "The Redis at REDIS_URL is not passing this process's pub/sub messages. The log says more."
    return None


def ping_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
