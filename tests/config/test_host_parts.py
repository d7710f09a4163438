"""Hosts that lack something which a developer's machine has."""

import sqlite3
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import storage
from tests.support.clients import http_client


@pytest.mark.slow
def test_the_admin_opens_on_a_host_with_no_zone_files(new_server):
    with http_client(new_server(PYTHONTZPATH="").start().url) as http:
        assert http.get("/admin/login/").status_code == 200


def test_an_sqlite_that_is_too_old_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.26.0")
    with pytest.raises(ImproperlyConfigured, match=r"has SQLite 3\.26\.0\. SQLite 3\.\d+ or later is needed"):
        storage.sqlite()


def test_a_python_without_sqlite_is_refused_by_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "sqlite3", None)
    with pytest.raises(ImproperlyConfigured, match="has no SQLite"):
        storage.sqlite()
