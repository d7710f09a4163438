from django.contrib import admin

from rooms.rated.admin.flags import SolverFlagAdmin
from rooms.rated.models import SolverFlag

admin.site.register(SolverFlag, SolverFlagAdmin)
