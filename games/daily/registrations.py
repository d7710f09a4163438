"""All that the daily code plugs into `core` and `players`."""

from django.db.models import OuterRef

from core.schemas.examples import example_replies
from games.daily import actions, examples
from games.daily.export import DailyExport, daily_export
from games.daily.models import DailyBoard
from players import hooks

example_replies.add(examples.replies)

hooks.export_parts[DailyExport] = daily_export
hooks.after_ban.add(lambda player, refund: actions.unlist_boards(player))
hooks.on_unban.add(actions.relist_boards)
hooks.on_erase.add(actions.erase_boards)
hooks.reasons_to_keep.add(lambda _ages: [DailyBoard.objects.filter(player=OuterRef("id"))])
