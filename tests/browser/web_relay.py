"""A phone's network: a SOCKS proxy that leads only to the test's server, and that a test can cut."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

# To a browser this is a machine on the home network: plain HTTP, and not a secure context.
HOME_URL = "http://game.test"
NETWORK_ERRORS = "net::ERR_|WebSocket connection"


class Relay:
    def __init__(self, server_url):
        target = urlsplit(server_url)
        self._target = (target.hostname, target.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._lock = threading.Lock()
        self._links = []
        self._sockets, self._stalled = set(), set()
        self._is_cut = False
        self.proxy = {"server": f"socks5://127.0.0.1:{self._listener.getsockname()[1]}"}

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        _hang_up(self._listener)

    def cut(self):
        with self._lock:
            self._is_cut = True
            while self._links:
                _hang_up(self._links.pop())

    def stall_sockets(self):
        """The WebSockets that are open go silent, and neither end is told. New ones work."""
        self._stalled |= self._sockets

    def mend(self):
        self._is_cut = False

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._link, args=self._listener.accept()[:1], daemon=True).start()

    def _link(self, near):
        with suppress(OSError):
            _greet(near)
        with self._lock:
            if self._is_cut:
                _hang_up(near)
                return
            far = socket.create_connection(self._target)
            self._links += [near, far]
        for ends in ((near, far), (far, near)):
            threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if data.startswith(b"GET /ws/"):
                    self._sockets |= {source, sink}
                if source not in self._stalled:
                    sink.sendall(data)
            if source not in self._stalled:
                sink.shutdown(socket.SHUT_WR)


def _greet(connection):
    """SOCKS 5: agree to no authentication, then report success whatever address was asked for."""
    for reply in (b"\x05\x00", b"\x05\x00\x00\x01" + bytes(6)):
        connection.recv(512)
        connection.sendall(reply)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
