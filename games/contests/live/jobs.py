"""The background jobs that end contests, give them lost time back, and review their boards."""

import asyncio

from core.lanes import UPKEEP
from games.contests.actions import ending, skill
from games.reviews.actions import find_or_compute
from games.reviews.lane import REVIEWS
from mastermind.boards import Clues
from mastermind.rule_sets import Rules
from mastermind.solver.report import Review

SCAN_SECONDS = 0.25
OUTAGE_SCAN_SECONDS = REVIEW_SCAN_SECONDS = 1
_REVIEW_PAUSE_SECONDS = 0.05


async def end_contests() -> None:
    while await UPKEEP.run(ending.settle_due) == ending.BATCH:
        pass


async def give_time_back() -> None:
    await UPKEEP.run(ending.retime_after_outages)


async def review_entries() -> None:
    while claim := await UPKEEP.run(skill.claim_next):
        await UPKEEP.run(skill.record, claim, [await _review(claim.rules, clues) for clues in claim.boards])


async def _review(rules: Rules, clues: Clues) -> Review:
    while REVIEWS.requests:  # noqa: ASYNC110 (reviews that a player is waiting for go first)
        await asyncio.sleep(_REVIEW_PAUSE_SECONDS)
    return await REVIEWS.run(find_or_compute, rules, clues)
