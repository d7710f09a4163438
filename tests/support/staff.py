"""Members of staff, and what they read on a page."""

import re
from html import unescape
from uuid import uuid4

from django.contrib.auth.models import Permission, User
from django.core import signals
from django.db import close_old_connections, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from tests.support.admin import _Forms

MARKUP = "<b>{0}\"'&amp;</b>"  # Short enough for a name. The braces would upset str.format.


class Staff(Client):
    """Logged in with these permissions, or as a superuser when none is named."""

    def __init__(self, *permissions, superuser=None, **options):
        super().__init__(**options)
        superuser = not permissions if superuser is None else superuser
        self.user = User.objects.create(
            username=f"staff-{uuid4().hex[:6]}", is_staff=True, is_superuser=superuser
        )
        self.user.user_permissions.set(Permission.objects.get(codename=name) for name in permissions)
        self.force_login(self.user)

    def request(self, **request):
        try:
            return super().request(**request)
        finally:
            # Django's client reconnects these, and a player's request would then end the transaction.
            signals.request_started.disconnect(close_old_connections)
            signals.request_finished.disconnect(close_old_connections)

    def html(self, path, **query):
        response = self.get(path, query or None)
        assert response.status_code == 200, (path, response.status_code)
        return response.text

    def read(self, path, **query):
        return text_of(self.html(path, **query))

    def form(self, path, action):
        """Where a page's form is sent, and its hidden fields."""
        (found,) = [form for form in _Forms(self.html(path)).found.items() if f"/{action}/" in form[0]]
        return found

    def submit(self, path, action, **fields):
        target, hidden = self.form(path, action)
        return self.post(target, hidden | fields, follow=True)

    def listed(self, path, **query):
        """The first cell of each row of a list."""
        return [text_of(cell) for cell in re.findall(r'<th class="field-.*?</th>', self.html(path, **query))]

    def queries(self, path, **query):
        with CaptureQueriesContext(connection) as captured:
            self.html(path, **query)
        return [each["sql"] for each in captured]


def text_of(html):
    """A page's words, with each picture's label in its place."""
    labelled = re.sub(r'<span [^>]*role="img" aria-label="([^"]*)".*?</span></span>', r"[\1]", html)
    return " ".join(unescape(strip_tags(re.sub(r"</t[dh]>|</d[td]>", " ", labelled))).split())


def page_of(player):
    return f"/admin/players/player/{player.id}/change/"
