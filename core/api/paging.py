"""Cursor paging. A cursor names the last row sent, so rows added meanwhile shift nothing."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from pydantic import Field
from rest_framework.utils.urls import replace_query_param

from core.api.reading import FromDigits
from mastermind.inputs import Body

Row = TypeVar("Row")
Stored = TypeVar("Stored", bound=Model)


class PageSize(Body):
    limit: Annotated[int, Field(ge=1, le=100), FromDigits] = 20
    """Rows on a page."""


class NewestFirst(PageSize):
    cursor: Annotated[str, Field(pattern="^[0-9a-f]{32}$")] | None = None
    """Set by `next`."""


def public_url(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def cut_page(
    request: HttpRequest, rows: list[Row], limit: int, cursor_of: Callable[[Row], str]
) -> tuple[list[Row], str | None]:
    """Gives a page and its `next` URL. Fetch `limit + 1` rows: the extra one shows that more follow."""
    if len(rows) <= limit:
        return rows, None
    here = public_url(request) + request.get_full_path()
    return rows[:limit], replace_query_param(here, "cursor", cursor_of(rows[limit - 1]))


def newest_first(
    request: HttpRequest, rows: QuerySet[Stored], query: NewestFirst
) -> tuple[list[Stored], str | None]:
    older = rows.filter(pk__lt=query.cursor) if query.cursor else rows
    return cut_page(
        request, list(older.order_by("-pk")[: query.limit + 1]), query.limit, lambda row: row.pk.hex
    )
