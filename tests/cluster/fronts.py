"""Whole deployments with default settings behind a real proxy, and the ways to break what is in front."""

import select
import socket
import socketserver
import ssl
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tests.cluster.cluster import frozen, start_together
from tests.cluster.compose import Stack
from tests.cluster.manual import nginx_site
from tests.support.clients import http_client
from tests.support.server import Server
from tests.support.services import Nginx, Postgres, Redis, spare_port, wait_until


class Network(socketserver.ThreadingTCPServer):
    """Carries connections to a port. While it is cut they hang, and what was sent on them is lost."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, far_port):
        self.port, self._far_port, self._is_cut = spare_port(), far_port, False
        super().__init__(("127.0.0.1", self.port), None)
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def finish_request(self, near, _):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._far_port)) as far:
            other_end, has_lost = {near: far, far: near}, False
            while self._is_cut or not has_lost:
                for end in select.select(list(other_end), [], [], 0.2)[0]:
                    data = end.recv(65_536)
                    has_lost |= self._is_cut
                    if not data and (end is near or not has_lost):
                        return
                    if not data:
                        del other_end[end]
                    elif not has_lost:
                        other_end[end].sendall(data)

    @contextmanager
    def cut(self):
        self._is_cut = True
        try:
            yield
        finally:
            self._is_cut = False

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


@dataclass
class Site:
    """`checked` is how many addresses its processes should come to check."""

    url: str
    servers: list
    proxy: object
    network: Network | None = None
    trust: ssl.SSLContext | None = None
    checked: int = 1

    def http(self):
        return http_client(self.url, verify=self.trust or True)

    def wait_for_checks(self):
        wait_until(lambda: self.logs().count("leads here. If") >= self.checked)

    def logs(self):
        return "".join(server.log for server in self.servers)


@contextmanager
def compose(domain=False, **variables):
    """With a domain, its name leads through a network that can be cut."""
    with ExitStack() as parts:
        if not domain:
            stack = parts.enter_context(Stack(**variables)).up()
            yield Site(stack.caddy.url, stack.replicas, stack.caddy)
            return
        network = parts.enter_context(Network(caddy_port := spare_port()))
        stack = parts.enter_context(Stack(DOMAIN="localhost", HTTPS_PORT=str(network.port), **variables))
        caddy = stack.up({network.port: caddy_port}).caddy
        url = f"https://localhost:{network.port}"
        yield Site(url, stack.replicas, caddy, network, caddy.trust("localhost"), checked=2)


@contextmanager
def behind_nginx(processes=1):
    """As the manual has it. One process uses SQLite."""
    with ExitStack() as parts:
        folder = Path(parts.enter_context(tempfile.TemporaryDirectory(prefix="mastermind-nginx-")))
        nginx = parts.enter_context(closing(Nginx()))
        network = parts.enter_context(Network(nginx.port))
        url = f"https://localhost:{network.port}"
        settings = {"PUBLIC_URL": url, "MASTERMIND_PROXIES": 1, "MASTERMIND_RATE_LIMITS": "on"}
        if processes > 1:
            postgres, redis = (parts.enter_context(closing(kind())) for kind in (Postgres, Redis))
            settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        servers = [Server(folder, **settings) for _ in range(processes)]
        for server in servers:
            parts.callback(server.kill)
        start_together(servers)
        nginx.serve(nginx_site(nginx, servers))
        yield Site(url, servers, nginx, network, nginx.trust)


@contextmanager
def proxy_stopped(site):
    site.proxy.stop()
    try:
        yield
    finally:
        site.proxy.start()


def proxy_frozen(site):
    return frozen(site.proxy.process.pid)


def network_cut(site):
    return site.network.cut()


def replica_frozen(site):
    return frozen(site.servers[0].process.pid)


@contextmanager
def side_by_side(trial, cases):
    """Runs a trial on every case at once, since each mostly waits. It gives their futures, by name."""
    with ThreadPoolExecutor(len(cases)) as pool:
        yield {name: pool.submit(trial, *case) for name, case in cases.items()}
