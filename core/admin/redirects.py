from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect


def moved(request: HttpRequest, *, old: str, new: str) -> HttpResponse:
    """Sends an admin address that has moved to its new place, with its query, method and form."""
    return HttpResponsePermanentRedirect(request.get_full_path().replace(old, new, 1), preserve_request=True)
