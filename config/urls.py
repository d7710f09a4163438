import re

from django.contrib import admin
from django.urls import path, re_path

from config import health, pages
from config.schemas.routes import API_BASE, ROUTES, path_parameter


def _pattern(route: str) -> str:
    groups = re.sub(r"\{(\w+)\}", lambda name: f"(?P<{name[1]}>{path_parameter(name[1]).pattern})", route)
    return rf"^{API_BASE[1:]}{groups}/?\Z"


urlpatterns = [
    *(re_path(_pattern(route), endpoint.as_view()) for route, endpoint in ROUTES.items()),
    re_path(_pattern(r"/(?P<name>openapi|asyncapi)\.json"), pages.schema),
    re_path(_pattern("/docs"), pages.api_docs),
    re_path(r"^api(/|\Z)", pages.no_such_route),
    re_path(r"^healthz/?\Z", health.healthz),
    re_path(r"^readyz/?\Z", health.readyz),
    re_path(r"^(?:join/[^/]+/?)?\Z", pages.web_client),
    path("admin/", admin.site.urls),
]

handler400 = pages.bad_request
handler500 = pages.server_failure
