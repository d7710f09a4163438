"""An admin that only shows. Django's own would count every row, and filter by any column named in a URL."""

from collections.abc import Iterator
from typing import Any, ClassVar, TypeVar

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse

M = TypeVar("M", bound=Model)
_LAST_PAGE = 1_000_000


class UncountedList(ChangeList):
    """Fetches one row more than a page, which tells whether there is a next one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = str(self.opts.verbose_name_plural).capitalize()

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        # Never the URL's order: no index serves it.
        return list(queryset.query.order_by)

    def get_results(self, request: HttpRequest) -> None:
        if not 1 <= self.page_num <= _LAST_PAGE:
            raise IncorrectLookupParameters
        start = (self.page_num - 1) * self.list_per_page
        rows = list(self.queryset[start : start + self.list_per_page + 1])
        self.result_list = rows[: self.list_per_page]
        self.result_count = self.full_result_count = len(self.result_list)
        self.first_place, self.last_place = start + 1, start + self.result_count
        self.previous_url = self.page_num > 1 and self.get_query_string({PAGE_VAR: self.page_num - 1})
        self.next_url = len(rows) > self.list_per_page and self.get_query_string(
            {PAGE_VAR: self.page_num + 1}
        )


class InspectionAdmin(admin.ModelAdmin[M]):
    """Nobody adds, edits or deletes here, not even a superuser."""

    actions = None
    change_list_template = "admin/games/list.html"
    list_per_page = 50
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)  # Ids sort by age.
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()

    page_template: str
    # Whoever may act on these objects may see them too.
    acting_permission: str | None = None

    def page_context(self, request: HttpRequest, shown: M) -> dict[str, Any]:
        raise NotImplementedError

    def search(self, rows: QuerySet[M], term: str) -> QuerySet[M]:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        return self.search(queryset, search_term) if search_term.strip() else queryset, False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return self.may_act(request) or super().has_view_permission(request, obj)

    def may_act(self, request: HttpRequest) -> bool:
        return self.acting_permission is not None and request.user.has_perm(self.acting_permission)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Anything more, such as `?state__contains=`, would read a secret letter by letter.
        return lookup in self._filter_parameters() and "\0" not in value

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return UncountedList

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or not self.has_view_permission(request):
            raise PermissionDenied
        return self.page(request, self.find(request, object_id))

    def page(self, request: HttpRequest, shown: M, **extra: Any) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts, "title": str(shown)}
        return TemplateResponse(
            request, self.page_template, context | self.page_context(request, shown) | extra
        )

    def find(self, request: HttpRequest, object_id: str) -> M:
        if (found := self.get_object(request, object_id)) is None:
            raise Http404
        return found

    def find_to_act_on(self, request: HttpRequest, object_id: str) -> M:
        if not self.may_act(request):
            raise PermissionDenied
        return self.find(request, object_id)

    def _filter_parameters(self) -> Iterator[str]:
        for entry in self.list_filter:
            if isinstance(entry, str | tuple):
                yield f"{entry if isinstance(entry, str) else entry[0]}__exact"
            else:
                yield getattr(entry, "parameter_name", "")
