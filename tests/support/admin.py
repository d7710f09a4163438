"""The admin of a real server, used through its pages and forms as a browser would."""

from html import unescape
from html.parser import HTMLParser

import httpx
from django.utils.html import strip_tags

from tests.support.clients import TIMEOUT


class _Forms(HTMLParser):
    """Each POST form's action, with its hidden fields and ticked boxes."""

    def __init__(self, page):
        super().__init__()
        self.found, self._hidden = {}, {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._hidden = {}
            if given.get("method") == "post":
                self.found[given.get("action") or ""] = self._hidden
        elif tag == "input" and given.get("type") == "hidden":
            self._hidden[given["name"]] = given.get("value") or ""
        elif tag == "input" and given.get("type") == "checkbox" and "checked" in given:
            self._hidden[given["name"]] = given.get("value") or "on"


class AdminVisitor(httpx.Client):
    def __init__(self, base_url, **options):
        super().__init__(
            base_url=base_url, follow_redirects=True, timeout=TIMEOUT, trust_env=False, **options
        )

    def try_login(self, username, password):
        return self.submit("/admin/login/?next=/admin/", "next=/admin/", username=username, password=password)

    def log_in(self, username, password):
        assert self.try_login(username, password).url.path == "/admin/"
        return self

    def page(self, path):
        return self.get(path).raise_for_status().text

    def read(self, path):
        """A page's words."""
        return " ".join(unescape(strip_tags(self.page(path))).split())

    def actions(self, path):
        """Where the forms on a page are sent."""
        return list(_Forms(self.page(path)).found)

    def submit(self, path, action="", **fields):
        """Sends the page's form whose action has this in it. By default, the one that has no action."""
        page = self.get(path).raise_for_status()
        forms = _Forms(page.text).found
        (target,) = [each for each in forms if (action in each if action else not each)]
        return self.post(page.url.join(target), data=forms[target] | fields)
