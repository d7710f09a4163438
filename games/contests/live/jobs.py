"""The background jobs that end contests, give them lost time back, and review their boards."""

from core.lanes import UPKEEP
from games.contests.actions import ending, skill
from games.reviews.actions import find_or_compute
from games.reviews.lane import REVIEWS

SCAN_SECONDS = 0.25
OUTAGE_SCAN_SECONDS = REVIEW_SCAN_SECONDS = 1


async def end_contests() -> None:
    while await UPKEEP.run(ending.settle_due) == ending.BATCH:
        pass


async def give_time_back() -> None:
    await UPKEEP.run(ending.retime_after_outages)


async def review_entries() -> None:
    while claim := await UPKEEP.run(skill.claim_next):
        # A board at a time, so that a review which a player asks for waits behind one at most.
        reviews = [await REVIEWS.run(find_or_compute, claim.rules, clues) for clues in claim.boards]
        await UPKEEP.run(skill.record, claim, reviews)
