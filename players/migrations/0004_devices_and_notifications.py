import django.db.models.deletion
from django.db import migrations, models

import core.clock

# Nothing says when these players were last seen, so each counts as seen now, and `prune` takes none too soon.
_TOKENS_TO_DEVICES = """
    INSERT INTO players_device (id, player_id, token_hash, name, push_token, created_at, last_seen_at)
    SELECT id, id, token_hash, '', '', created_at, CURRENT_TIMESTAMP FROM games_player
    WHERE token_hash IS NOT NULL"""
_DEVICES_TO_TOKENS = """
    UPDATE games_player SET token_hash = (
        SELECT token_hash FROM players_device
        WHERE player_id = games_player.id AND revoked_at IS NULL ORDER BY id LIMIT 1)"""


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_reports_and_blocks"),
    ]

    operations = [
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=core.clock.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=64)),
                ("token_hash", models.CharField(editable=False, max_length=64, null=True)),
                ("retry_hash", models.CharField(editable=False, max_length=64, null=True)),
                ("push_token", models.TextField(blank=True, editable=False)),
                ("created_at", models.DateTimeField(editable=False)),
                ("last_seen_at", models.DateTimeField(editable=False)),
                ("revoked_at", models.DateTimeField(editable=False, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="LinkCode",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="link_code",
                        serialize=False,
                        to="players.player",
                    ),
                ),
                ("code_hash", models.CharField(editable=False, max_length=64)),
                ("made_by_id", models.UUIDField(editable=False)),
                ("expires_at", models.DateTimeField(editable=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Listener",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("process_id", models.UUIDField(db_index=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Notification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.BigIntegerField()),
                ("at", models.BigIntegerField()),
                ("type", models.CharField(max_length=20)),
                ("room", models.CharField(max_length=6)),
                ("deadline", models.BigIntegerField(null=True)),
                ("send_at", models.BigIntegerField(null=True)),
                ("tries", models.IntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="RecoveryKey",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="recovery_key",
                        serialize=False,
                        to="players.player",
                    ),
                ),
                ("key_hash", models.CharField(editable=False, max_length=64)),
                ("created_at", models.DateTimeField(editable=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Stream",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="stream",
                        serialize=False,
                        to="players.player",
                    ),
                ),
                ("seq", models.BigIntegerField()),
                ("changed_at", models.BigIntegerField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        # Before the table has its indexes, which are far quicker to build than to keep up.
        migrations.RunSQL(_TOKENS_TO_DEVICES, _DEVICES_TO_TOKENS),
        migrations.RemoveConstraint(
            model_name="player",
            name="player_token",
        ),
        migrations.RemoveField(
            model_name="player",
            name="token_hash",
        ),
        migrations.AddConstraint(
            model_name="linkcode",
            constraint=models.UniqueConstraint(fields=("code_hash",), name="link_code"),
        ),
        migrations.AddField(
            model_name="listener",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="listeners",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="notification",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notifications",
                to="players.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="recoverykey",
            constraint=models.UniqueConstraint(fields=("key_hash",), name="recovery_key"),
        ),
        migrations.AddIndex(
            model_name="device",
            index=models.Index(
                condition=models.Q(("revoked_at__isnull", False)),
                fields=["revoked_at"],
                name="latest_removals",
            ),
        ),
        migrations.AddIndex(
            model_name="device",
            index=models.Index(
                condition=models.Q(("retry_hash__isnull", False)),
                fields=["retry_hash"],
                name="device_retries",
            ),
        ),
        migrations.AddConstraint(
            model_name="device",
            constraint=models.UniqueConstraint(fields=("token_hash",), name="device_token"),
        ),
        migrations.AddIndex(
            model_name="notification",
            index=models.Index(
                condition=models.Q(("send_at__isnull", False)), fields=["send_at"], name="outbox"
            ),
        ),
        migrations.AddConstraint(
            model_name="notification",
            constraint=models.UniqueConstraint(fields=("player", "seq"), name="one_notification"),
        ),
    ]
