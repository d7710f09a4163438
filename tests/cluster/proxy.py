"""Caddy on the real Caddyfile, kept to loopback, and the DNS server that it finds replicas by."""

import json
import os
import socketserver
import subprocess
import threading

from twisted.names import dns

from tests.support.server import ROOT
from tests.support.services import listens, spare_port, trusting, wait_until


class Directory(socketserver.UDPServer):
    """Gives the addresses that stand for one name now, as Docker's DNS does. It asks no other server."""

    def __init__(self, name):
        super().__init__(("127.0.0.1", 0), None)
        self.name, self.addresses = name.encode(), set()
        self.asked = []
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def finish_request(self, request, client_address):
        packet, wire = request
        message = dns.Message()
        message.fromStr(packet)
        (query,) = message.queries
        self.asked.append(query.name.name.decode())
        message.answer, message.recAv, message.additional = 1, 1, []
        if query.name.name != self.name:
            message.rCode = dns.ENAME
        elif query.type == dns.A:
            message.answers = [dns.RRHeader(self.name, payload=dns.Record_A(a)) for a in list(self.addresses)]
        wire.sendto(message.toStr(), client_address)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Caddy:
    def __init__(self, folder, variables, directory, app_port, search_domain=None, ports=None):
        """`ports` gives the port of this machine that stands for any of the Caddyfile's."""
        self._ports = {usual: spare_port() for usual in (80, 443, 2020)} | (ports or {})
        self.http_port, self.https_port = self._ports[80], self._ports[443]
        self.url = f"http://127.0.0.1:{self.http_port}"
        self._directory, self._app_port = directory, app_port
        home = folder / f"caddy-{self.http_port}"
        home.mkdir()
        self.root_certificate = home / "caddy/pki/authorities/local/root.crt"
        variables = variables | {"PATH": os.environ["PATH"], "HOME": home, "XDG_DATA_HOME": home}
        adapt = ["caddy", "adapt", "--config", ROOT / "Caddyfile"]
        config = json.loads(subprocess.check_output(adapt, env=variables), object_hook=self._place)
        assert config["admin"] == {"disabled": True}
        config["apps"]["http"] |= {"http_port": self.http_port, "https_port": self.https_port}
        config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        config["apps"]["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
        (home / "config.json").write_text(json.dumps(config))
        run = ["caddy", "run", "--config", home / "config.json"]
        if search_domain:  # A resolv.conf of its own, which no other process sees.
            (home / "resolv.conf").write_text(f"nameserver 127.0.0.1\nsearch {search_domain}\n")
            script = 'mount --bind "$0" /etc/resolv.conf && exec "$@"'
            run = ["unshare", "--mount", "sh", "-c", script, home / "resolv.conf", *run]
        self._command, self._variables, self._log = run, variables, home / "log"
        self.start()

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(self._command, env=self._variables, stdout=log, stderr=log)
        wait_until(self._listens)

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def trust(self, domain):
        """Waits for the domain's certificate, and gives a context that accepts it."""
        wait_until(lambda: list(self.root_certificate.parents[3].glob(f"certificates/*/{domain}/*.json")))
        return trusting(self.root_certificate)

    def close(self):
        self.process.kill()
        self.process.wait()

    def _place(self, node):
        if "listen" in node:
            ports = [int(address.removeprefix(":")) for address in node["listen"]]
            node["listen"] = [f"127.0.0.1:{self._ports.get(port, port)}" for port in ports]
        if node.get("source") == "a":
            assert node["port"] == "8000"
            resolver = "udp/{}:{}".format(*self._directory.server_address)
            node |= {"port": str(self._app_port), "resolver": {"addresses": [resolver]}}
        return node

    def _listens(self):
        assert self.process.poll() is None, self._log.read_text()
        return listens(self.http_port)
