import django.db.models.deletion
from django.db import migrations, models

import core.clock


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_rule_sets"),
        ("players", "0009_contests"),
    ]

    operations = [
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=core.clock.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("code", models.CharField(max_length=8)),
                ("title", models.CharField(blank=True, max_length=600)),
                ("idempotency_key", models.UUIDField(editable=False, null=True)),
                ("group_id", models.UUIDField(editable=False)),
                ("rules", models.CharField(max_length=16)),
                ("boards", models.PositiveSmallIntegerField()),
                ("guess_limit", models.PositiveSmallIntegerField()),
                ("seconds", models.PositiveIntegerField()),
                ("codes", models.TextField(editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[("lobby", "lobby"), ("playing", "playing"), ("finished", "finished")],
                        default="lobby",
                        max_length=10,
                    ),
                ),
                ("entrants", models.PositiveIntegerField(default=0)),
                ("starts_at", models.BigIntegerField(null=True)),
                ("ends_at", models.BigIntegerField(null=True)),
                ("ended_early", models.BooleanField(default=False)),
                ("timed_at", models.BigIntegerField(default=0)),
                ("wake_at", models.BigIntegerField(null=True)),
                ("review_at", models.BigIntegerField(null=True)),
                (
                    "host",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contests",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "permissions": [
                    ("clear_contest_title", "Can clear contests' titles"),
                    ("end_contest", "Can end contests"),
                ],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="ContestOutage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.BigIntegerField()),
                ("end", models.BigIntegerField(db_index=True)),
                (
                    "contest",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outages",
                        to="games.contest",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("entered", "entered"), ("left", "left"), ("kicked", "kicked")],
                        default="entered",
                        max_length=10,
                    ),
                ),
                ("series", models.TextField(editable=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("played_out", models.PositiveSmallIntegerField(default=0)),
                ("cracked", models.PositiveSmallIntegerField(default=0)),
                ("guesses", models.PositiveSmallIntegerField(default=0)),
                ("time_ms", models.BigIntegerField(default=0)),
                ("skill", models.FloatField(null=True)),
                ("review_tries", models.PositiveSmallIntegerField(default=0)),
                (
                    "contest",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="games.contest",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contest_entries",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(fields=["host", "id"], name="contests_by_host"),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(fields=["group_id", "id"], name="contests_by_group"),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(
                condition=models.Q(("wake_at__isnull", False)), fields=["wake_at"], name="contests_due"
            ),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(
                condition=models.Q(("wake_at__isnull", False)), fields=["timed_at"], name="contests_to_retime"
            ),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(
                condition=models.Q(("review_at__isnull", False)),
                fields=["review_at"],
                name="contests_to_review",
            ),
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.UniqueConstraint(fields=("code",), name="contest_code"),
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.UniqueConstraint(fields=("idempotency_key",), name="contest_request"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["player", "contest"], name="entries_by_player"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("contest", "player"), name="one_entry"),
        ),
    ]
