"""A network that drops packets and tells neither end, as a NAT does once it has forgotten a connection."""

import socket
import threading
from contextlib import suppress
from dataclasses import dataclass


@dataclass
class _Link:
    near: socket.socket
    far: socket.socket
    is_silent: bool = False
    has_subscribed: bool = False


class SilentRelay:
    """Leads to a Redis on loopback. A connection that has gone silent stays so."""

    def __init__(self, redis):
        self._port = redis.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._links = []
        self._drops = None
        self.url = f"redis://127.0.0.1:{self._listener.getsockname()[1]}/0"
        threading.Thread(target=self._accept, daemon=True).start()

    def silence(self, only_subscriptions=False):
        """Applies to new connections too, until `mend`."""
        self._drops = lambda link: link.has_subscribed or not only_subscriptions
        for link in list(self._links):
            link.is_silent |= self._drops(link)

    def mend(self):
        self._drops = None

    def has_live_subscription(self):
        return any(link.has_subscribed and not link.is_silent for link in self._links)

    def close(self):
        for end in (self._listener, *(end for link in self._links for end in (link.near, link.far))):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                self._links.append(link := _Link(near, socket.create_connection(("127.0.0.1", self._port))))
                for ends in ((link.near, link.far), (link.far, link.near)):
                    threading.Thread(target=self._pump, args=(link, *ends), daemon=True).start()

    def _pump(self, link, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                link.has_subscribed |= b"\r\nSUBSCRIBE\r\n" in data
                link.is_silent |= bool((drops := self._drops) and drops(link))
                if not link.is_silent:
                    sink.sendall(data)
            if not link.is_silent:
                sink.shutdown(socket.SHUT_WR)
