from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), ("rooms", "0002_move_player")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "run",
                    "player",
                    models.ForeignKey("players.player", models.CASCADE, related_name="runs", db_index=False),
                ),
                migrations.AlterField(
                    "best",
                    "player",
                    models.ForeignKey("players.player", models.CASCADE, related_name="bests", db_index=False),
                ),
                migrations.AlterField(
                    "standing",
                    "player",
                    models.ForeignKey(
                        "players.player", models.CASCADE, related_name="standings", db_index=False
                    ),
                ),
                migrations.DeleteModel("Player"),
            ]
        )
    ]
