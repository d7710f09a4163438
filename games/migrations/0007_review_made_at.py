import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_correct_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedreview",
            name="made_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
    ]
