"""The blocks of docs/deploying.md, with this machine's addresses and files swapped in."""

import re

from tests.support.server import ROOT
from tests.support.services import self_signed, spare_port, trusting


def block(heading, language):
    section = (ROOT / "docs/deploying.md").read_text().partition(f"\n## {heading}\n")[2]
    return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1]


def swapped(text, swaps):
    for old, new in swaps.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def nginx_site(nginx, servers):
    """The manual's block for `localhost`, in front of these servers. It sets `plain_port` and `trust`."""
    certificate, key = self_signed(nginx.folder)
    nginx.plain_port, nginx.trust = spare_port(), trusting(certificate)
    site = block("Behind nginx", "nginx")
    line = re.search(r"server 127.0.0.1:8000.*\n", site)[0]
    swaps = {
        line: "".join(line.replace("8000", str(server.port)) for server in servers),
        "listen 80": f"listen 127.0.0.1:{nginx.plain_port}",
        "listen 443": f"listen 127.0.0.1:{nginx.port}",
        "/etc/letsencrypt/live/play.example.com/fullchain.pem": certificate,
        "/etc/letsencrypt/live/play.example.com/privkey.pem": key,
        "play.example.com": "localhost",
    }
    return swapped(site, swaps)
