from hashlib import sha256
from itertools import islice
from typing import Any

from django.db import migrations

_BATCH = 500


def keep_each_token_once(apps: Any, schema_editor: Any) -> None:
    """Nothing says which device set a token last, so the one that was seen last keeps it."""
    Device = apps.get_model("players", "Device")
    devices = Device.objects.using(schema_editor.connection.alias)
    holders = devices.exclude(push_token="").order_by("-last_seen_at", "-id").values_list("id", "push_token")
    keepers: dict[str, Any] = {}
    for device_id, token in holders.iterator():
        keepers.setdefault(sha256(token.encode()).hexdigest(), device_id)
    hashed = (Device(id=device_id, push_hash=digest) for digest, device_id in keepers.items())
    while batch := list(islice(hashed, _BATCH)):
        devices.bulk_update(batch, ["push_hash"])
    devices.filter(push_hash=None).exclude(push_token="").update(push_token="")


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_time_zones_and_longer_names"),
    ]

    operations = [migrations.RunPython(keep_each_token_once, migrations.RunPython.noop)]
