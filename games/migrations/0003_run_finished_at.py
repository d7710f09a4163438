from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_move_player"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="finished_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
