import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0003_outages_of_one_room"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeepingDevice",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "room_id", "board", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("board", models.PositiveSmallIntegerField()),
                ("device_id", models.UUIDField()),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
