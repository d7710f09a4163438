"""JSON replies that are too long to hold in memory, so are read and sent a piece at a time."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from functools import cache, partial
from itertools import chain, islice
from operator import attrgetter
from typing import Any, Generic, TypeVar, get_args

import orjson
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from pydantic import GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, core_schema

T = TypeVar("T")
_CHUNK_BYTES = 64 * 1024


class Paged(Generic[T]):
    """A list in a reply, read from the database a page at a time. Its schema is that of `list[T]`.

    Each page is a query of its own, so no cursor or transaction stays open while the client reads.
    `show` turns a page of rows into items. Rows from several sources are merged by `key`, which must be
    unique; that lets each source use an index of its own.
    """

    def __init__(
        self,
        show: Callable[[Sequence[Any]], Iterable[T]],
        *sources: QuerySet[Any],
        key: str = "id",
        page_size: int = 200,
    ) -> None:
        self._show = show
        self._sources = [source.order_by(key) for source in sources]
        self._key = key
        self._page_size = page_size
        self._unread: dict[str, object] = {}

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.list_schema(handler.generate_schema(*get_args(source)))

    def next_page(self) -> list[T]:
        """The next items, or none at the end."""
        while self._sources:
            pages = [list(source.filter(**self._unread)[: self._page_size]) for source in self._sources]
            rows = list(islice(heapq.merge(*pages, key=attrgetter(self._key)), self._page_size))
            if len(rows) < self._page_size:
                self._sources = []
            else:
                self._sources = [source for source, page in zip(self._sources, pages, strict=True) if page]
                self._unread = {f"{self._key}__gt": getattr(rows[-1], self._key)}
            if items := list(self._show(rows)):
                return items
        return []


def each(show: Callable[[Any], T]) -> Callable[[Sequence[Any]], Iterable[T]]:
    """Makes a `show` for `Paged` from a function of one row."""
    return partial(map, show)


def json_chunks(reply: Any) -> Iterator[bytes]:
    """A dataclass as JSON. Every chunk but the last has `_CHUNK_BYTES` or more."""
    members = ((field.name, field.type, getattr(reply, field.name)) for field in fields(reply))
    return iter(partial(_next_chunk, _object(members)), b"")


def chunked_response(chunks: Iterator[bytes], **options: Any) -> HttpResponseBase:
    """Makes the first chunk at once, so that a short reply, or an early failure, is sent unchunked."""
    first = next(chunks)
    if len(first) < _CHUNK_BYTES:
        return HttpResponse(first, **options)
    return StreamingHttpResponse(chain(iter([first]), chunks), **options)


def _next_chunk(pieces: Iterator[bytes]) -> bytes:
    chunk = bytearray()
    while len(chunk) < _CHUNK_BYTES and (piece := next(pieces, None)) is not None:
        chunk += piece
    return bytes(chunk)


def _object(members: Iterable[tuple[str, Any, object]]) -> Iterator[bytes]:
    yield b"{"
    for place, (name, kind, value) in enumerate(members):
        yield b"%s%s:" % (b"," if place else b"", orjson.dumps(name))
        if isinstance(value, Paged):
            yield from _array(value, _adapter(kind))
        elif isinstance(value, dict):
            yield from _object((key, get_args(kind)[1], member) for key, member in value.items())
        else:
            yield _adapter(kind).dump_json(value)
    yield b"}"


def _array(paged: Paged[Any], adapter: TypeAdapter[Any]) -> Iterator[bytes]:
    # No page is kept in a variable, since a slow client can leave this suspended for long.
    def next_items(separator: bytes) -> bytes:
        items = paged.next_page()
        return separator + adapter.dump_json(items)[1:-1] if items else b""

    yield next_items(b"[") or b"["
    yield from iter(partial(next_items, b","), b"")
    yield b"]"


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
