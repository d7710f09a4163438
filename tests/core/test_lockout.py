from datetime import timedelta

import httpx
import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import F
from django.test import Client
from django.utils.html import escape

from tests.support.staff import MARKUP, text_of

LOGIN = "/admin/login/"
PASSWORD = "a long enough password"
SCHOOL = "192.0.2.1"
REFUSED, ADMITTED, LOCKED_OUT = 200, 302, 429

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _accounts():
    for name in ("referee", "umpire"):
        User.objects.create_user(name, password=PASSWORD, is_staff=True)


def log_in(name="referee", password=PASSWORD, address=SCHOOL, **headers):
    return Client(REMOTE_ADDR=address, headers=headers).post(LOGIN, {"username": name, "password": password})


def fail(times, **how):
    return [log_in(password="wrong", **how).status_code for _ in range(times)]


def pass_minutes(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))


def test_five_failures_lock_out_even_the_right_password():
    assert fail(5) == [REFUSED] * 4 + [LOCKED_OUT]
    response = log_in(user_agent="Another browser")
    assert (response.status_code, response["Retry-After"]) == (LOCKED_OUT, "900")
    assert "referee cannot log in from this address for 15 minutes" in text_of(response.text)


def test_the_lock_spares_colleagues_at_that_address_and_the_account_elsewhere():
    fail(5)
    assert log_in("umpire").status_code == ADMITTED
    assert log_in(address="192.0.2.2").status_code == ADMITTED
    assert log_in().status_code == LOCKED_OUT


def test_an_ipv6_network_counts_as_one_address():
    for host in range(1, 6):
        fail(1, address=f"2001:db8::{host}")
    assert log_in(address="2001:db8::99").status_code == LOCKED_OUT
    assert log_in(address="2001:db8:1::1").status_code == ADMITTED


def test_the_lock_ends_on_time_even_if_tries_go_on():
    fail(5)
    pass_minutes(14)
    assert fail(1) == [LOCKED_OUT]
    pass_minutes(2)
    assert log_in().status_code == ADMITTED


def test_a_login_forgives_earlier_slips():
    fail(4)
    log_in()
    assert fail(4) == [REFUSED] * 4


def test_the_command_that_the_page_names_lifts_the_lock():
    fail(5)
    assert "axes_reset_username" in log_in().text
    call_command("axes_reset_username", "referee")
    assert log_in().status_code == ADMITTED


def test_the_name_on_the_lockout_page_stays_text():
    fail(5, name=MARKUP)
    assert escape(MARKUP) in log_in(MARKUP).text


@pytest.mark.slow
@pytest.mark.parametrize("proxies", [0, 1])
def test_a_made_up_forwarding_header_does_not_dodge_the_lock(new_server, proxies):
    server = new_server(MASTERMIND_PROXIES=proxies).start()
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        client.get(LOGIN)
        form = {
            "username": "referee",
            "password": "wrong",
            "csrfmiddlewaretoken": client.cookies["csrftoken"],
        }

        def fail_from(forwarded_for):
            return client.post(LOGIN, data=form, headers={"X-Forwarded-For": forwarded_for}).status_code

        seen_by_proxy = f", {SCHOOL}" if proxies else ""
        statuses = [fail_from(f"198.51.100.{host}{seen_by_proxy}") for host in range(5)]
        assert statuses == [REFUSED] * 4 + [LOCKED_OUT]
        assert fail_from("192.0.2.2") == (REFUSED if proxies else LOCKED_OUT)
