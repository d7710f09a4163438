import django.db.models.deletion
from django.db import migrations, models

import core.clock


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_devices_and_notifications"),
    ]

    operations = [
        migrations.AlterField("player", "name", models.CharField(blank=True, max_length=240)),
        migrations.AlterField("device", "name", models.CharField(blank=True, max_length=640)),
        migrations.AlterField("report", "name", models.CharField(max_length=240)),
        migrations.AddField(
            "player", "time_zone", models.CharField(db_default="UTC", default="UTC", max_length=64)
        ),
        migrations.AddField("player", "fixed_date_ends", models.JSONField(editable=False, null=True)),
        migrations.AddField("player", "name_reset_at", models.DateTimeField(editable=False, null=True)),
        migrations.AddField("player", "removed_names", models.JSONField(editable=False, null=True)),
        migrations.AddField(
            "device", "push_hash", models.CharField(editable=False, max_length=64, null=True)
        ),
        migrations.AddConstraint(
            "device",
            models.UniqueConstraint(
                condition=models.Q(push_hash__isnull=False), fields=("push_hash",), name="device_push_token"
            ),
        ),
        migrations.RemoveConstraint("report", "one_open_report"),
        migrations.AddConstraint(
            "report",
            models.UniqueConstraint(
                condition=models.Q(status="open"),
                fields=("reporter", "player", "name"),
                name="one_open_report_of_a_name",
            ),
        ),
        migrations.CreateModel(
            name="RecoveryKeyRequest",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=core.clock.new_id, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("retry_hash", models.CharField(editable=False, max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("player", "retry_hash"), name="one_key_request")
                ],
            },
        ),
    ]
