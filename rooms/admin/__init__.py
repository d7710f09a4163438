"""The admin of rooms and disputes."""

from django.contrib import admin

from rooms.admin.disputes import DisputeAdmin
from rooms.admin.rooms import RoomAdmin
from rooms.models import Dispute, Room

admin.site.enable_nav_sidebar = False  # The boards need the width. The header has the links.
admin.site.index_template = "admin/rooms/home.html"
admin.site.index_title = "Home"
admin.site.register(Dispute, DisputeAdmin)
admin.site.register(Room, RoomAdmin)
