"""The admin of solo runs."""

from django.contrib import admin

from games.admin.runs import RunAdmin
from games.models import Run

admin.site.register(Run, RunAdmin)
