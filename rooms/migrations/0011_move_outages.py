"""Leases, the heartbeat, fronts and outages of the whole service move to `core.outages`, with their rows."""

from django.db import migrations, models


def move(columns: str, old: str, new: str, condition: str = "TRUE") -> migrations.RunSQL:
    return migrations.RunSQL(
        [
            f"INSERT INTO {new} ({columns}) SELECT {columns} FROM {old} WHERE {condition}",
            f"DELETE FROM {old} WHERE {condition}",
        ],
        [f"INSERT INTO {old} ({columns}) SELECT {columns} FROM {new}", f"DELETE FROM {new}"],
    )


class Migration(migrations.Migration):
    dependencies = [("outages", "0001_initial"), ("rooms", "0010_live_room_indexes")]

    operations = [
        move("id, expires_at, answered_until", "rooms_process", "outages_process"),
        move("id, beat_at, last_outage_end", "rooms_pulse", "outages_serviceheartbeat"),
        move("url, worked_at, reached_at, is_down", "rooms_front", "outages_front"),
        move('start, "end"', "rooms_outage", "outages_outage", "room_id IS NULL"),
        migrations.AlterField(
            "opensocket",
            "process",
            models.ForeignKey("outages.process", models.CASCADE, related_name="sockets", db_constraint=False),
        ),
        migrations.DeleteModel("Process"),
        migrations.DeleteModel("Pulse"),
        migrations.DeleteModel("Front"),
        migrations.RenameModel("Outage", "RoomOutage"),
        migrations.AlterModelOptions("roomoutage", {"default_permissions": ()}),
        migrations.AlterField(
            "roomoutage",
            "room",
            models.ForeignKey("rooms.room", models.CASCADE, related_name="+", db_constraint=False),
        ),
    ]
