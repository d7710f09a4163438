"""Player moves here from `games`. Its table stays, and staff keep their permissions and history."""

from typing import Any

import django.utils.timezone
from django.db import migrations, models

import core.clock


def relabel(old: str, new: str) -> Any:
    def run(apps: Any, _: Any) -> None:
        content_types = apps.get_model("contenttypes", "ContentType").objects
        content_types.filter(app_label=old, model="player").update(app_label=new)
        content_types.clear_cache()

    return run


class Migration(migrations.Migration):
    dependencies = [("contenttypes", "0002_remove_content_type_name"), ("games", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Player",
                    fields=[
                        (
                            "id",
                            models.UUIDField(
                                default=core.clock.new_id, editable=False, primary_key=True, serialize=False
                            ),
                        ),
                        ("name", models.CharField(blank=True, max_length=24)),
                        ("token_hash", models.CharField(editable=False, max_length=64, null=True)),
                        (
                            "created_at",
                            models.DateTimeField(default=django.utils.timezone.now, editable=False),
                        ),
                        ("banned_at", models.DateTimeField(blank=True, editable=False, null=True)),
                        ("deleted_at", models.DateTimeField(blank=True, editable=False, null=True)),
                    ],
                    options={
                        "db_table": "games_player",
                        "permissions": [("ban_player", "Can ban and unban players")],
                        "indexes": [
                            models.Index(
                                condition=models.Q(("banned_at__isnull", False)),
                                fields=["id"],
                                name="players_banned",
                            ),
                            models.Index(
                                condition=models.Q(("deleted_at__isnull", False)),
                                fields=["id"],
                                name="players_deleted",
                            ),
                        ],
                        "constraints": [models.UniqueConstraint(fields=("token_hash",), name="player_token")],
                    },
                ),
            ]
        ),
        migrations.RunPython(relabel("games", "players"), relabel("players", "games")),
    ]
