"""A read-only admin. Django's own would count every row, and filter by any column named in a URL."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import quote
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from core.admin import unsent

M = TypeVar("M", bound=Model)
_LAST_PAGE = 1_000_000


class UncountedList(ChangeList):
    """Pages without COUNT(*): it fetches one extra row to learn whether there is a next page."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = (
            getattr(self.model_admin, "list_title", "") or str(self.opts.verbose_name_plural).capitalize()
        )

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        # Ignores any ordering that the URL asks for, since it would have no index.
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


class ReadOnlyAdmin(admin.ModelAdmin[M]):
    """Django's add, change and delete are off, even for superusers. Changes go through `action_path`."""

    actions = None
    change_list_template = "admin/core/list.html"
    list_per_page = 50
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)  # Ids sort by age.
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()

    list_title = ""
    page_template: str
    # Whoever may act on these objects may see them too.
    acting_permissions: tuple[str, ...] = ()
    # The form fields whose text is restored if the form was submitted after the user's login had ended.
    kept_fields: tuple[str, ...] = ()

    def page_context(self, request: HttpRequest, shown: M) -> dict[str, Any]:
        raise NotImplementedError

    def unsent_context(self, shown: M, typed: dict[str, str]) -> dict[str, Any]:
        """The template context that fills the `kept_fields` in again with what was typed."""
        return {}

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
        has_one = any(map(request.user.has_perm, self.viewing_permissions()))
        return has_one or super().has_view_permission(request, obj)

    def viewing_permissions(self) -> tuple[str, ...]:
        return (f"{self.opts.app_label}.view_{self.opts.model_name}", *self.acting_permissions)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Only the list's own filters. One like `?state__contains=` could reveal a secret letter by letter.
        return lookup in self._filter_parameters() and "\0" not in value

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return UncountedList

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or not self.has_view_permission(request):
            raise PermissionDenied
        shown, typed = self.find(request, object_id), unsent.take(request)
        return self.page(request, shown) if typed is None else self._page_again(request, shown, typed)

    def page(self, request: HttpRequest, shown: M, template: str | None = None, **extra: Any) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts, "title": str(shown)}
        return TemplateResponse(
            request, template or self.page_template, context | self.page_context(request, shown) | extra
        )

    def page_url(self, key: object) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", args=[quote(str(key))])

    def find(self, request: HttpRequest, object_id: str) -> M:
        if (found := self.get_object(request, object_id)) is None:
            raise Http404
        return found

    def action_path(
        self, name: str, permission: str, act: Callable[[HttpRequest, M], HttpResponse]
    ) -> URLPattern:
        """The URL that one of the page's forms posts to. If the login has ended, the form's text is kept."""

        @never_cache
        @csrf_exempt  # CSRF is checked below, so that a failure can show the form again with its text.
        def view(request: HttpRequest, object_id: str) -> HttpResponse:
            if not self.admin_site.has_permission(request):
                return unsent.log_in_first(request, self.page_url(object_id), self.kept_fields)
            if not request.user.has_perm(permission):
                raise PermissionDenied
            shown = self.find(request, object_id)
            if request.method != "POST":
                refused = self.page(request, shown)
                refused.status_code, refused["Allow"] = 405, "POST"
            elif not unsent.is_from_this_login(request):
                refused = self._page_again(request, shown, unsent.typed_into(request, self.kept_fields))
                refused.status_code = 403
            else:
                return act(request, shown)
            return refused

        return path(f"<object_id>/{name}/", view, name=f"{self.opts.app_label}_{self.opts.model_name}_{name}")

    def announce(self, request: HttpRequest, success: str) -> None:
        """Shows a success message once, even if a double click has submitted the form twice."""
        waiting: Any = messages.get_messages(request)
        is_queued = success in map(str, waiting)
        waiting.used = False  # Reading the messages would otherwise discard them.
        if not is_queued:
            self.message_user(request, success, messages.SUCCESS)

    def _page_again(self, request: HttpRequest, shown: M, typed: dict[str, str]) -> HttpResponse:
        self.message_user(request, unsent.NOTICE, messages.WARNING)
        return self.page(request, shown, **self.unsent_context(shown, typed))

    def _filter_parameters(self) -> Iterator[str]:
        for entry in self.list_filter:
            if isinstance(entry, str | tuple):
                yield f"{entry if isinstance(entry, str) else entry[0]}__exact"
            else:
                yield getattr(entry, "parameter_name", "")
