from typing import Any

from django.db import migrations
from django.db.models import CharField, Func, Window
from django.db.models.functions import SHA256, RowNumber


def keep_each_token_once(apps: Any, schema_editor: Any) -> None:
    """Nothing says which device set a token last, so the one that was seen last keeps it."""
    devices = apps.get_model("players", "Device").objects.using(schema_editor.connection.alias)
    holders = devices.exclude(push_token="")
    place = Window(RowNumber(), partition_by="push_token", order_by=("-last_seen_at", "-id"))
    devices.filter(id__in=holders.alias(place=place).filter(place__gt=1).values("id")).update(push_token="")
    holders.update(push_hash=_sha256("push_token", schema_editor.connection.vendor))


def _sha256(column: str, vendor: str) -> Func:
    if vendor != "postgresql":
        return SHA256(column)
    # Django's own would need the pgcrypto extension.
    template = "encode(sha256(convert_to(%(expressions)s, 'UTF8')), 'hex')"
    return Func(column, template=template, output_field=CharField())


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_time_zones_and_longer_names"),
    ]

    operations = [migrations.RunPython(keep_each_token_once, migrations.RunPython.noop)]
