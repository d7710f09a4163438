"""Our own reading and writing of frames, held against the websockets library."""

import json
import socket
import time
from random import Random

import pytest
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from core.server.framing import short_text, text_header


def from_client(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


@pytest.mark.parametrize("length", [0, 125, 126, 65_535, 65_536])
def test_headers(length):
    payload = b"x" * length
    assert text_header(length) + payload == Frame(Opcode.TEXT, payload).serialize(mask=False)


def test_a_short_frame_of_any_length_is_read():
    chance = Random(1)
    for length in range(126):
        payload = bytes(chance.randrange(128) for _ in range(length))
        assert short_text(from_client(payload)) == payload


def test_every_other_frame_is_left_to_autobahn():
    whole = from_client(b"pong")
    others = [
        *(whole[:cut] for cut in range(len(whole))),
        whole + whole,
        from_client(b"x" * 126),
        from_client("é".encode()),
        from_client(b"\xff"),
        from_client(b"pong", Opcode.BINARY),
        from_client(b"pong", Opcode.PING),
        from_client(b"pong", fin=False),
        Frame(Opcode.TEXT, b"pong").serialize(mask=False),
    ]
    assert [data for data in others if short_text(data) is not None] == []


def test_the_tail_of_a_frame_is_not_taken_for_a_frame(server):
    tail = from_client(b'{"type": "hello", "token": "unknown"}')
    outer = from_client(b"?" * len(tail), Opcode.BINARY)[: -len(tail)]
    with connect(f"{server.url.replace('http', 'ws')}/ws/v1/me", proxy=None) as client:
        client.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.socket.sendall(outer)
        time.sleep(0.1)  # So that the server reads the two apart.
        client.socket.sendall(tail)
        assert "binary" in json.loads(client.recv(30))["detail"]
