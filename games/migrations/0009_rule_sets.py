from django.db import migrations, models

RULES = [(name, name) for name in ("distinct", "classic", "advanced", "kids", "eight", "bulls", "super")]


class Migration(migrations.Migration):
    dependencies = [("games", "0008_tiebreak")]

    operations = [
        migrations.AlterField("best", "rules", models.CharField(choices=RULES, max_length=10)),
        migrations.AlterField("run", "rules", models.CharField(choices=RULES, max_length=10)),
    ]
