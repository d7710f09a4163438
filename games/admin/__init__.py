"""The admin of players and runs, and the parts that the rooms' admin shares with it."""

from django.contrib import admin

from games.admin.players import PlayerAdmin
from games.admin.runs import RunAdmin
from games.models import Player, Run

admin.site.site_header = admin.site.site_title = "Mastermind admin"
admin.site.register(Player, PlayerAdmin)
admin.site.register(Run, RunAdmin)
