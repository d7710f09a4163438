from django.db import migrations, models

_RANKING = models.Index(
    fields=["leaderboard", "-score", "tiebreak"], condition=models.Q(listed=True), name="ranking"
)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_review_made_at"),
    ]

    # The database's index follows the renamed column, so it is not rebuilt. Only Django's record of it changes.
    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.RemoveIndex("standing", "ranking")]),
        migrations.RenameField("standing", "ticket", "tiebreak"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.AddIndex("standing", _RANKING)]),
        migrations.RenameField("tally", "tickets_issued", "next_tiebreak"),
    ]
