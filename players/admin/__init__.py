"""The admin of players, and of reports about them."""

from django.contrib import admin

from players.admin.players import PlayerAdmin
from players.admin.reports import ReportAdmin
from players.models import Player, Report

admin.site.register(Player, PlayerAdmin)
admin.site.register(Report, ReportAdmin)
