from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial"), ("rooms", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "room",
                    "host",
                    models.ForeignKey(
                        "players.player",
                        models.PROTECT,
                        null=True,
                        related_name="hosted_rooms",
                        db_index=False,
                    ),
                ),
                migrations.AlterField(
                    "room",
                    "guest",
                    models.ForeignKey(
                        "players.player",
                        models.PROTECT,
                        null=True,
                        related_name="joined_rooms",
                        db_index=False,
                    ),
                ),
                migrations.AlterField(
                    "roundtrips",
                    "player",
                    models.ForeignKey(
                        "players.player",
                        models.DO_NOTHING,
                        related_name="+",
                        db_constraint=False,
                        db_index=False,
                    ),
                ),
                migrations.AlterField(
                    "opensocket",
                    "player",
                    models.ForeignKey(
                        "players.player", models.CASCADE, db_constraint=False, related_name="sockets"
                    ),
                ),
            ]
        )
    ]
