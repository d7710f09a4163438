from django import template
from django.apps import apps
from django.contrib import admin

register = template.Library()


@register.simple_tag(takes_context=True)
def may_view(context: template.Context, model: str) -> bool:
    """Whether the user may open the admin's pages of a model, such as "players.Player"."""
    return admin.site.get_model_admin(apps.get_model(model)).has_view_permission(context["request"])
