"""The operator's files under /.well-known/, which let an invitation open a native app."""

import mimetypes
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

_JSON_WITH_NO_SUFFIX = ("apple-app-site-association", "webauthn")
_HEADERS = {
    "Cache-Control": "max-age=300",
    # The web client keeps its token on this origin, so no file from this folder may run scripts.
    "Content-Security-Policy": "default-src 'none'; sandbox",
}


@require_safe
def serve(request: HttpRequest, name: str) -> HttpResponse:
    folder: Path | None = settings.WELL_KNOWN_DIR
    if folder and not any(part.startswith(".") for part in Path(name).parts):
        # These are raised by a name that is too long or has a null byte, and by a loop of symbolic links.
        with suppress(OSError, ValueError, RuntimeError):
            file = (folder / name).resolve()
            if file.is_relative_to(folder.resolve()) and file.is_file():
                return HttpResponse(file.read_bytes(), _media_type(name), headers=_HEADERS)
    raise Http404


def _media_type(name: str) -> str:
    if name in _JSON_WITH_NO_SUFFIX:
        return "application/json"
    return mimetypes.guess_type(name)[0] or "text/plain"
