"""A room with a long log, and clients that ask for too much or read too slowly."""

import http.client
import json
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from tests.support.clients import TIMEOUT
from tests.support.server import ROOT

LONG_LOG = 6000
_LONGEST_FLOOD_SECONDS = 90


def long_lobby(cluster, host, **settings):
    """A lobby as release 416faf3 stored it after 6,000 changes of settings, which no room takes today."""
    room = host.post("/rooms", countdown_seconds=0, **settings)
    ((text,),) = cluster.sql("SELECT state FROM rooms_room WHERE id = %s", room["id"])
    sample = json.loads((ROOT / "tests/formats/v1/states.jsonl").read_text().splitlines()[0])
    state = {field: json.loads(text)["data"][field] for field in sample["data"]}
    event = {"at": state["changed_at"], "owed": [], "settings": state["settings"], "type": "settings.changed"}
    body = json.dumps({"v": 1, "data": event | {"seq": "SEQ", "room": room["id"]}})
    first, last = state["seq"] + 1, state["seq"] + LONG_LOG
    cluster.sql(
        "INSERT INTO rooms_loggedevent (room_id, seq, body) "
        """SELECT %s, n, replace(%s, '"SEQ"', n::text) FROM generate_series(%s::int, %s::int) AS n""",
        *(room["id"], body, first, last),
    )
    stored = json.dumps({"v": 1, "data": state | {"seq": last}})
    cluster.sql("UPDATE rooms_room SET seq = %s, state = %s WHERE id = %s", last, stored, room["id"])
    return host.see(room)


def narrow_link(server):
    """A connection with a phone's buffers. Those of loopback would swallow megabytes unread."""
    wire = socket.socket()
    wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024)
    wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
    wire.settimeout(TIMEOUT)
    wire.connect((server.host, server.port))
    return wire


def request_bytes(token, method, path):
    head = f"{method} /api/v1{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}"
    return f"{head}\r\nContent-Length: 0\r\n\r\n".encode("latin-1")


def burst(server, request, copies):
    """Has this many copies of a request in flight at once, and gives their statuses."""
    return send_together(server, [request] * copies)


def send_together(server, requests):
    with ExitStack() as stack:
        address = server.host, server.port
        wires = [stack.enter_context(socket.create_connection(address, TIMEOUT)) for _ in requests]
        for wire, request in zip(wires, requests, strict=True):
            wire.sendall(request)
        statuses = []
        for wire in wires:
            with closing(http.client.HTTPResponse(wire)) as reply:
                reply.begin()
                reply.read()
                statuses.append(reply.status)
        return statuses


class ManualSocket:
    """A WebSocket on an open connection, which reads and answers only when it is told to."""

    def __init__(self, wire, path):
        self._wire = wire
        self._protocol = ClientProtocol(parse_uri(f"ws://{wire.getpeername()[0]}{path}"))
        self._protocol.send_request(self._protocol.connect())
        self.flush()
        self._protocol.receive_data(wire.recv(4096))
        self._protocol.events_received()

    def send(self, frame, times=1):
        for _ in range(times):
            self._protocol.send_text(json.dumps(frame).encode())
            self.flush()

    def flush(self):
        self._wire.sendall(b"".join(self._protocol.data_to_send()))

    def read(self, bytes_per_second):
        """Yields each frame's text, and the close code if the server sends one."""
        protocol = self._protocol
        while data := self._wire.recv(16 * 1024):
            protocol.receive_data(data)
            yield from (frame.data for frame in protocol.events_received() if frame.opcode is Opcode.TEXT)
            if protocol.close_rcvd:
                yield protocol.close_rcvd.code
                return
            time.sleep(len(data) / bytes_per_second)


def read_history(server, player, room, bytes_per_second):
    """Says hello with `after` 0, and yields what `ManualSocket.read` does."""
    with narrow_link(server) as wire, suppress(ConnectionError):
        client = ManualSocket(wire, f"/ws/v1/rooms/{room['code']}")
        client.send({"type": "hello", "token": player.token, "after": 0})
        yield from client.read(bytes_per_second)


class Flood:
    """Each sender is called again and again in a thread of its own. `seen` counts what they yield."""

    def __init__(self):
        self.seen = Counter()
        self._done = threading.Event()
        self._give_up_at = time.monotonic() + _LONGEST_FLOOD_SECONDS

    def repeat(self, sender):
        while self._goes_on():
            for outcome in sender():
                self.seen[outcome] += 1
                if not self._goes_on():
                    return
            self._done.wait(0.25)

    def stop(self):
        self._done.set()

    def _goes_on(self):
        return not self._done.is_set() and time.monotonic() < self._give_up_at


@contextmanager
def flood(*senders):
    made = Flood()
    with ThreadPoolExecutor(len(senders)) as threads:
        jobs = [threads.submit(made.repeat, sender) for sender in senders]
        try:
            yield made.seen
        finally:
            made.stop()
        for job in jobs:
            job.result()


def hellos(server, player, room, bytes_per_second):
    """A sender that yields "welcome", "frame" for each other frame, and the close code."""
    for frame in read_history(server, player, room, bytes_per_second):
        yield frame if isinstance(frame, int) else "welcome" if b'"type":"welcome"' in frame else "frame"
