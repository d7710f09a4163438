from django.contrib import admin

from rooms.rated.admin.flags import FlagAdmin
from rooms.rated.models import Flag

admin.site.register(Flag, FlagAdmin)
