"""All that this app plugs into `core` and `players`."""

import asyncio

from core import background
from core.pruning import prunable_rows
from core.schemas.enums import ENUMS, NamedEnum
from core.schemas.examples import example_replies
from games import pruning, solver_process
from games.actions import daily, players
from games.admin.player_page import solo_part
from games.api import examples
from games.export import SoloExport, solo_export
from games.models import Period
from games.profile import SoloProfile, solo_profile
from players import hooks

ENUMS.append(NamedEnum("Period", Period, "The time that a leaderboard covers."))
example_replies.add(examples.replies)
prunable_rows.add(pruning.prunable)
background.before_serving.add(lambda: asyncio.to_thread(solver_process.warm_up))

hooks.profile_parts[SoloProfile] = solo_profile
hooks.export_parts[SoloExport] = solo_export
hooks.page_parts.add(solo_part)
# Each of the three locks the daily tallies before the leaderboards', so that they cannot deadlock.
hooks.on_ban.add(daily.unlist_boards)
hooks.on_ban.add(players.unlist)
hooks.on_unban.add(daily.relist_boards)
hooks.on_unban.add(players.relist)
hooks.on_erase.add(daily.erase_boards)
hooks.on_erase.add(players.erase_runs)
hooks.erase_batch.add(players.erase_some_runs)
hooks.reasons_to_keep.add(pruning.reasons_to_keep)
