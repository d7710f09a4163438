from django.db import migrations


class Migration(migrations.Migration):
    # Earlier migrations of the other apps refer to the table by its first name, so they must all have run.
    dependencies = [
        ("games", "0007_review_made_at"),
        ("players", "0007_erasures"),
        ("rooms", "0010_live_room_indexes"),
    ]

    operations = [migrations.AlterModelTable("player", None)]
