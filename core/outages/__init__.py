"""Which processes are alive, and when the whole service could not be reached. See docs/timeouts.md.

Each process writes a heartbeat that renews its lease (`heartbeat`), and checks that it can reach the service
through the proxy (`front`, `reachability`). A gap in either is stored as an outage. An app with deadlines
joins in through `hooks`, times its requests (`arrivals`), and gives its players that time back (`judging`).
"""

SHORTEST_OUTAGE_MS = 2000
