from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils.module_loading import autodiscover_modules

from core.database.connections import set_timeouts


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        connection_created.connect(set_timeouts)
        autodiscover_modules("registrations")
