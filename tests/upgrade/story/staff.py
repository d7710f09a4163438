"""Staff with a few permissions each, a ban and a ruling."""

from contextlib import closing

from tests.support.admin import AdminVisitor
from tests.upgrade.story.cast import BEGINNING

_PASSWORD = "only for this sample"
_NOTE = "The host's line dropped."
# Each one's own permissions, and those of a group that they are in.
_STAFF = {
    "moderator": (["ban_player", "view_run"], ["rule_dispute", "view_room"]),
    "deputy": (["view_dispute"], ["ban_player"]),
    "onlooker": (["view_player"], ["view_run"]),
    "referee": (["dismiss_flag"], ["dismiss_report"]),
}


def appoint(story):
    story.notes |= {"password": _PASSWORD, "staff": _STAFF}
    words = ["createsuperuser", "--noinput", "--username", "owner", "--email", "owner@example.com"]
    story.manage(*words, DJANGO_SUPERUSER_PASSWORD=_PASSWORD)
    ids = dict(story.site.rows("SELECT codename, id FROM auth_permission"))
    with _logged_in(story, "owner") as owner:
        for name, (own, shared) in _STAFF.items():
            owner.submit("/admin/auth/group/add/", name=f"{name}'s", permissions=[ids[p] for p in shared])
            ((group,),) = story.site.rows("SELECT max(id) FROM auth_group")
            made = owner.submit(
                "/admin/auth/user/add/", username=name, password1=_PASSWORD, password2=_PASSWORD
            )
            saved = owner.submit(
                made.url.path,
                username=name,
                is_active="on",
                is_staff="on",
                groups=[group],
                user_permissions=[ids[p] for p in own],
                date_joined_0=f"{BEGINNING:%F}",
                date_joined_1=f"{BEGINNING:%T}",
            )
            assert saved.url.path == "/admin/auth/user/", saved.text


def moderate(story):
    banned, ruled = story.players["banned"], story.rooms["ruled"]
    story.notes["note"] = _NOTE
    with _logged_in(story, "moderator") as moderator:
        moderator.submit(f"/admin/players/player/{banned.id}/change/", "/ban/")
        dispute = f"/admin/rooms/dispute/{ruled['id']}/change/"
        moderator.submit(dispute, "/rule/", status="upheld", outcome="host", note=_NOTE)
    assert banned.request("GET", "/me").status_code == 403
    assert story.ada.see(ruled)["dispute"]["status"] == "upheld"


def _logged_in(story, name):
    return closing(AdminVisitor(story.site.url).log_in(name, _PASSWORD))
