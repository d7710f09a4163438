"""Devices, a recovery key, push tokens, blocks, reports and a deletion."""

from tests.support.clients import ok

_REASON = "Sends <b>rude</b> invitations."


def add_devices(story):
    """The traveller's phone is not used again. Its push token will turn up on its next owner's."""
    traveller = story.enter("traveller")
    key = traveller.post("/me/recovery-key")["key"]
    devices = {
        "phone": traveller.another_device(name="phone"),
        "tablet": traveller.another_device(name="tablet", recovery_key=key),
        "stolen": traveller.another_device(name="stolen"),
    }
    for name in ("phone", "tablet"):
        _set_push_token(devices[name], f"apns:{name}")
    traveller.request("DELETE", f"/me/devices/{devices['stolen'].device['id']}").raise_for_status()
    story.notes |= {"recovery_key": key, "tokens": {name: each.token for name, each in devices.items()}}


def fall_out(story):
    ada, traveller, pest = (story.players[role] for role in ("ada", "traveller", "pest"))
    _set_push_token(story.enter("heir").another_device(name="second-hand phone"), "apns:phone")
    for annoyed in (ada, traveller):
        annoyed.request("POST", "/me/blocks", json={"player": pest.id}).raise_for_status()
        annoyed.request("POST", f"/players/{pest.id}/report", json={"reason": _REASON}).raise_for_status()
    story.notes["reason"] = _REASON
    story.lasting += [("traveller", "/me"), ("traveller", "/me/blocks"), ("bo", "/me/notifications?after=0")]
    story.changing += [("traveller", "/me/devices"), ("heir", "/me/devices")]


def delete(story):
    for role in ("deleted", "retired"):
        story.players[role].request("DELETE", "/me").raise_for_status()


def _set_push_token(player, token):
    ok(player.request("PATCH", f"/me/devices/{player.device['id']}", json={"push_token": token}))
