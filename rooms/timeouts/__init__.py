"""Decides whether a player may be timed out, and how much time to give back. See docs/timeouts.md.

A passed deadline does not prove that the player was late. Their step may be waiting in some process's
queue, or the server may have been down. So:

1. A step is timed from when it arrived, not from when it ran (`arrivals`). With each heartbeat a process
   stores `answered_until`: it has run every step that arrived before then, or stored its failure.
2. Any time in which the server may have missed a player is stored as an outage, and the rules give that time
   back. A request that fails or is slow makes an outage of its room. A process or a proxy that stops makes
   an outage of the whole service (`core.outages`).
3. A player is timed out only after every process's `answered_until` has passed the deadline, something has
   come through the proxy since the deadline, and the outages have been read once more (`judging`).

A player cannot gain time by causing an outage. If they flood the server, their requests wait in a queue of
their own and do not yet count as arrived. An outage that begins after a deadline does not move it.
"""
