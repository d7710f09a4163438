"""SolverFlag becomes Flag. Its permissions are renamed in place, so staff and groups still hold them."""

from typing import Any

from django.db import migrations, models

# Each permission's codename and name.
OLD = [("view_solverflag", "Can view solver flag"), ("dismiss_solverflag", "Can dismiss solver flags")]
NEW = [("view_flag", "Can view flag"), ("dismiss_flag", "Can dismiss flags")]


def rename_permissions(before: list[tuple[str, str]], after: list[tuple[str, str]]) -> Any:
    def run(apps: Any, _: Any) -> None:
        permissions = apps.get_model("auth", "Permission").objects.filter(content_type__app_label="rooms")
        for (old_codename, _name), (codename, name) in zip(before, after, strict=True):
            permissions.filter(codename=old_codename).update(codename=codename, name=name)

    return run


class Migration(migrations.Migration):
    dependencies = [("auth", "0012_alter_user_first_name_max_length"), ("rooms", "0011_move_outages")]

    operations = [
        migrations.RenameModel("SolverFlag", "Flag"),
        migrations.AlterModelOptions(
            "flag", {"default_permissions": ("view",), "permissions": [("dismiss_flag", "Can dismiss flags")]}
        ),
        migrations.AlterField(
            "flag", "player", models.ForeignKey("players.player", models.CASCADE, related_name="flags")
        ),
        migrations.RunPython(rename_permissions(OLD, NEW), rename_permissions(NEW, OLD)),
    ]
