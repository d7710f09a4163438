from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from rooms.models import Room


class VerdictFilter(admin.ChoicesFieldListFilter):
    """By reason, but "void" also takes the games that staff voided."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = "verdict"

    def queryset(self, request: HttpRequest, queryset: QuerySet[Room]) -> QuerySet[Room] | None:
        if list(self.lookup_val or ()) != ["void"]:
            return super().queryset(request, queryset)
        return queryset.filter(verdict__reason__in=("void", "ruling"), verdict__winner="")


class DateFilter(admin.SimpleListFilter):
    """A recent span, or any one day, in UTC."""

    title = parameter_name = "date"
    template = "admin/rooms/date_filter.html"
    # The label, then the first and last day, counted back from today.
    _SPANS = {
        "today": ("today", 0, 0),
        "yesterday": ("yesterday", 1, 1),
        "week": ("past 7 days", 6, 0),
        "month": ("past 30 days", 29, 0),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _, _) in self._SPANS.items()]

    def picked_day(self) -> str:
        return "" if self.value() in self._SPANS else self.value() or ""

    def queryset(self, request: HttpRequest, queryset: QuerySet[Room]) -> QuerySet[Room]:
        if not (value := self.value()):
            return queryset
        first, last = self._days(value)
        span = datetime.combine(first, time.min, UTC), datetime.combine(last, time.max, UTC)
        # In the order of the index that finds them: by id, an old day would lie behind every newer room.
        return queryset.filter(created_at__range=span).order_by("-created_at", "-pk")

    def _days(self, value: str) -> tuple[date, date]:
        if value in self._SPANS:
            today, (_, first, last) = timezone.now().date(), self._SPANS[value]
            return today - timedelta(first), today - timedelta(last)
        try:
            return date.fromisoformat(value), date.fromisoformat(value)
        except ValueError as error:
            raise IncorrectLookupParameters from error
