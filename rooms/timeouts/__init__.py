"""Whether a player may be timed out, and what time the server owes them. See docs/timeouts.md.

A deadline that has passed proves nothing by itself. The step may have come in time and be queued in some
process, or the server may have been unable to hear it. Three rules settle this:

1. A step counts from its arrival. Each process publishes `answered_until`: every step that arrived before
   that time has been run, or its failure has been stored as an outage (`arrivals`).
2. Whenever the server may have missed a player, it stores an outage, and the rules give that time back.
   A request that failed or was slow is an outage of its room; a silent process is one of every room,
   and so is a proxy or network that lets nobody through (`core.outages`).
3. A player is faulted only once every process's `answered_until` has passed their deadline, something has
   come through the proxy since it, and the outages have been read again after that (`judging`).

A player cannot make an outage: their own flood waits in their own queue before it counts as having arrived,
and an outage that begins after a deadline does not move it.
"""
