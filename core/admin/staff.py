"""Staff users and groups: failed logins, the permissions on offer, and what outlives a deleted user."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Permission, User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.forms import ModelMultipleChoiceField
from django.http import HttpRequest

from core.addresses import address_of
from core.admin.base import ReadOnlyAdmin

_OTHER_PERMISSIONS = (
    *(f"auth.{verb}_{model}" for model in ("user", "group") for verb in ("add", "change", "delete", "view")),
    *(f"axes.{verb}_{model}" for model in ("accessattempt", "accesslog") for verb in ("delete", "view")),
)
# No real username can end in this, as none may hold a space.
_DELETED = " (deleted)"
_USERNAME_LENGTH = 150


def login_address(request: HttpRequest) -> str | None:
    """The address that django-axes counts failed logins by. As in the API, an IPv6 /64 is one address."""
    return address_of(request).partition("/")[0] or None


def useful_permissions() -> Q:
    """The permissions that the admin checks. Django makes many others, which grant nothing here."""
    names = set(_OTHER_PERMISSIONS)
    for pages in admin.site._registry.values():
        if isinstance(pages, ReadOnlyAdmin):
            names |= set(pages.viewing_permissions())
    found = Q()
    for app, codename in (name.split(".") for name in names):
        found |= Q(content_type__app_label=app, codename=codename)
    return found


def reassign_history(instance: User, **_: Any) -> None:
    """Moves a deleted user's log entries and rulings to a disabled account that is named after them."""
    if instance.username.endswith(_DELETED):
        return
    name = instance.username[: _USERNAME_LENGTH - len(_DELETED)] + _DELETED
    for relation in User._meta.get_fields(include_hidden=True):
        model: Any = relation.related_model
        if relation.one_to_many and not model._meta.auto_created:
            column = relation.remote_field.name  # type: ignore[union-attr]
            if (rows := model.objects.filter(**{column: instance})).exists():
                placeholder, _created = User.objects.get_or_create(
                    username=name, is_active=False, password="!"
                )
                rows.update(**{column: placeholder})


class _UsefulPermissionsOnly(admin.ModelAdmin[Any]):
    """Offers only the useful permissions, and those already granted, so that saving the form removes none."""

    permissions_field: str

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        if isinstance(field := form.base_fields.get(self.permissions_field), ModelMultipleChoiceField):
            held = getattr(obj, self.permissions_field).values("pk") if obj else []
            offered = Permission.objects.filter(useful_permissions() | Q(pk__in=held))
            field.queryset = offered.select_related("content_type")
        return form


class GroupAdmin(_UsefulPermissionsOnly, stock.GroupAdmin):
    permissions_field = "permissions"


class UserAdmin(_UsefulPermissionsOnly, stock.UserAdmin[User]):
    permissions_field = "user_permissions"

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username__endswith=_DELETED)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # `reassign_history` keeps the related rows, so Django must not list them, or refuse because of them.
        return [str(user) for user in objs], {"users": len(objs)}, set(), []

    @transaction.atomic
    def delete_model(self, request: HttpRequest, obj: User) -> None:
        reassign_history(obj)
        obj.delete()

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
