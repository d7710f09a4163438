from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast


def close_after_next_day_in_utc(apps: Any, schema_editor: Any) -> None:
    boards = apps.get_model("games", "DailyBoard").objects.using(schema_editor.connection.alias)
    boards.update(closes_at=Cast("date", models.DateTimeField()) + timedelta(days=2))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_daily_code"),
    ]

    operations = [
        migrations.AddField("best", "won", models.BooleanField(db_default=False, default=False)),
        migrations.AddField("standing", "won", models.BooleanField(db_default=False, default=False)),
        migrations.AddField("dailyboard", "begun_late", models.BooleanField(default=False)),
        migrations.AddField("dailyboard", "listed", models.BooleanField(default=True)),
        migrations.AddField("dailyboard", "closes_at", models.DateTimeField(editable=False, null=True)),
        migrations.RunPython(close_after_next_day_in_utc, migrations.RunPython.noop),
        migrations.AlterField("dailyboard", "closes_at", models.DateTimeField(editable=False)),
    ]
