"""Hosts that lack something which a developer's machine has."""

import pytest

from tests.support.clients import http_client


@pytest.mark.slow
def test_the_admin_opens_on_a_host_with_no_zone_files(new_server):
    with http_client(new_server(PYTHONTZPATH="").start().url) as http:
        assert http.get("/admin/login/").status_code == 200
