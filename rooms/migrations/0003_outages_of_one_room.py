import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0002_move_player"),
    ]

    operations = [
        migrations.AddField(
            model_name="outage",
            name="room",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="rooms.room",
            ),
        ),
        migrations.AlterField(
            model_name="process",
            name="answered_until",
            field=models.BigIntegerField(null=True),
        ),
        # Processes that died long ago are no news. Those that live mark this again at once.
        migrations.RunSQL("UPDATE rooms_process SET answered_until = NULL", "DELETE FROM rooms_process"),
    ]
