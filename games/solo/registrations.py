"""All that solo play plugs into `core` and `players`."""

from core.pruning import prunable_rows
from core.schemas.enums import ENUMS, NamedEnum
from core.schemas.examples import example_replies
from games.solo import pruning
from games.solo.actions import ranking, runs
from games.solo.admin import solo_part
from games.solo.api import examples
from games.solo.models import Period
from games.solo.profile import SoloExport, SoloProfile, solo_export, solo_profile
from players import hooks

ENUMS.append(NamedEnum("Period", Period, "The time that a leaderboard covers."))
example_replies.add(examples.replies)
prunable_rows.add(pruning.prunable)

hooks.profile_parts[SoloProfile] = solo_profile
hooks.export_parts[SoloExport] = solo_export
hooks.page_parts.add(solo_part)
hooks.after_ban.add(lambda player, refund: ranking.unlist(player))
hooks.on_unban.add(ranking.relist)
hooks.on_erase.add(ranking.erase_rankings)
hooks.erase_batch.add(runs.erase_some_runs)
hooks.reasons_to_keep.add(pruning.reasons_to_keep)
