"""The job that lets offers of a rematch lapse."""

from core.lanes import UPKEEP
from rooms.actions import rematches

LAPSE_SCAN_SECONDS = 1


async def end_lapsed_offers() -> None:
    await UPKEEP.run(rematches.end_lapsed)
