"""What the apps' admin pages share, and the pages of staff users and groups."""

from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.db.models.signals import pre_delete

from core.admin.staff import GroupAdmin, UserAdmin, reassign_history

admin.site.site_header = admin.site.site_title = "Mastermind admin"

admin.site.unregister([Group, User])
admin.site.register(Group, GroupAdmin)
admin.site.register(User, UserAdmin)
pre_delete.connect(reassign_history, User)  # For a user who is deleted from a shell.
