from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0007_erasures"),
        ("rooms", "0009_fronts"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("status__in", ("lobby", "playing", "revealing"))),
                fields=["host"],
                name="rooms_hosted_live",
            ),
        ),
        migrations.AddIndex(
            model_name="room",
            index=models.Index(
                condition=models.Q(("status__in", ("lobby", "playing", "revealing"))),
                fields=["guest"],
                name="rooms_joined_live",
            ),
        ),
    ]
