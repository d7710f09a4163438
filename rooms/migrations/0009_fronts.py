from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0008_fill_earned_ratings"),
    ]

    operations = [
        migrations.CreateModel(
            name="Front",
            fields=[
                ("url", models.TextField(primary_key=True, serialize=False)),
                ("worked_at", models.BigIntegerField()),
                ("reached_at", models.BigIntegerField()),
                ("is_down", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
