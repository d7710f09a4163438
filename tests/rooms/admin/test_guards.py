"""What holds for every list and page: rooms, disputes, players, runs and contests."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.core import serializers

from core.digests import token_hash
from games.contests.models import Contest
from games.solo.models import Run
from players.models import Player, Report
from rooms.models import Dispute, Room
from rooms.rated.models import Flag
from tests.rooms.admin.games import disputed_game
from tests.support.games import CODE
from tests.support.staff import Staff

MODELS = (Room, Dispute, Player, Run, Contest)
SECRET_PATHS = {
    Room: ["state", "host__devices__token_hash", "host__runs__state", "events__body", "verdict__room__state"],
    Dispute: ["room__state", "room__guest__devices__token_hash", "rulings__staff__password"],
    Player: ["devices__token_hash", "devices__push_token", "runs__state", "hosted_rooms__state"],
    Run: ["state", "player__devices__token_hash", "player__joined_rooms__state"],
    Contest: ["codes", "entries__series", "host__devices__token_hash"],
}

every_model = pytest.mark.parametrize("model", MODELS)


def list_of(model):
    return f"/admin/{model._meta.app_label}/{model._meta.model_name}/"


def add_rows(new_player):
    host = new_player("Host")
    disputed_game(host, new_player("Guest"))
    host.post("/runs")
    host.post("/contests", codes=[CODE])
    return host


@pytest.fixture(autouse=True)
def host(new_player):
    return add_rows(new_player)


def test_these_are_all_the_game_models_in_the_admin():
    ours = [
        model for label in ("games", "players", "rooms") for model in apps.get_app_config(label).get_models()
    ]
    assert {model for model in ours if admin.site.is_registered(model)} == {*MODELS, Report, Flag}


@every_model
def test_even_a_superuser_cannot_add_edit_or_delete(superuser, model):
    before = serializers.serialize("json", model.objects.order_by("pk"))
    base, key = list_of(model), model.objects.first().pk
    form = {
        "post": "yes",
        "name": "Changed",
        "status": "closed",
        "action": "delete_selected",
        "_selected_action": key,
    }
    for path in ("add/", f"{key}/change/", f"{key}/delete/"):
        assert superuser.post(base + path, form).status_code == 403
    superuser.post(base, form)
    assert serializers.serialize("json", model.objects.order_by("pk")) == before


@every_model
def test_viewing_needs_a_permission(model):
    pages = list_of(model), f"{list_of(model)}{model.objects.first().pk}/change/"
    nobody, viewer = Staff(superuser=False), Staff(f"view_{model._meta.model_name}")
    assert [nobody.get(page).status_code for page in pages] == [403, 403]
    assert [viewer.get(page).status_code for page in pages] == [200, 200]
    viewer.logout()
    assert all(viewer.get(page).url.startswith("/admin/login/") for page in pages)


@every_model
def test_no_url_filters_by_a_secret(superuser, model):
    for path in SECRET_PATHS[model]:
        for lookup in ("", "__exact", "__contains", "__startswith", "__regex", "__gt"):
            assert superuser.get(list_of(model), {path + lookup: "a"}).status_code == 400


@every_model
def test_no_search_or_order_touches_a_secret(superuser, host, model):
    assert superuser.listed(list_of(model), q=token_hash(host.token)[:12]) == []
    assert superuser.listed(list_of(model), q='"pegs"') == []
    plain = superuser.queries(list_of(model))
    for column in range(10):
        assert (
            superuser.queries(list_of(model), o=f"-{column}")[1:] == plain[1:]
        )  # The first reads the session.


def test_a_token_hash_does_not_find_its_player(superuser, host):
    path = f"{list_of(Player)}{token_hash(host.token)}/change/?_to_field=token_hash"
    assert superuser.get(path).status_code == 404
    assert token_hash(host.token) not in superuser.html(f"{list_of(Player)}{host.id}/change/")


@every_model
@pytest.mark.parametrize("query", [{}, {"q": "host"}, {"_facets": "1", "all": ""}])
def test_a_list_costs_the_same_queries_however_long_and_never_counts(superuser, new_player, model, query):
    few = superuser.queries(list_of(model), **query)
    for _ in range(4):
        add_rows(new_player)
    many = superuser.queries(list_of(model), **query)
    assert len(superuser.listed(list_of(model), **query)) >= 5
    assert len(many) == len(few)
    assert not [sql for sql in many if "COUNT(" in sql or '"state"' in sql]


@every_model
def test_odd_urls_never_crash(superuser, model):
    queries = ["p=0", "p=x", "p=9", f"p={10**30}", "q=%00", "q=%20", "o=x.-", "status__exact=%00", "status=x"]
    queries += ["status__exact=x", "proven_lie__exact=x", "_popup=1", "_to_field=state", "e=1&p=-1"]
    for query in queries:
        assert superuser.get(f"{list_of(model)}?{query}").status_code in (200, 302, 400), query
    for key in ("x", "%00", "0" * 32):
        assert superuser.get(f"{list_of(model)}{key}/change/").status_code == 404
