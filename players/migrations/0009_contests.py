from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0008_player_table"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="report",
            name="one_open_report_of_a_name",
        ),
        migrations.AddField(
            model_name="notification",
            name="contest",
            field=models.CharField(db_default="", default="", max_length=8),
        ),
        migrations.AddField(
            model_name="report",
            name="contest",
            field=models.CharField(db_default="", default="", max_length=8),
        ),
        migrations.AddField(
            model_name="report",
            name="title",
            field=models.CharField(db_default="", default="", max_length=600),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "open")),
                fields=("reporter", "player", "name", "contest"),
                name="one_open_report_of_a_subject",
            ),
        ),
    ]
