"""The code in docs/clients.md does what the page says."""

import re
from pathlib import Path

import httpx

from tests.webclient.node import run_node

GUIDE = (Path(__file__).parents[2] / "docs" / "clients.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)


def test_the_guide_plays_a_race_to_its_end(server, tmp_path):
    name, path = re.search(r"curl -o (\S+) http://127.0.0.1:8000(\S+)", GUIDE).groups()
    (tmp_path / name).write_bytes(httpx.get(server.url + path).raise_for_status().content)
    (tmp_path / "race.mjs").write_text("\n".join(blocks("js")), encoding="utf-8")

    output = run_node("race.mjs", server=server, cwd=tmp_path)

    assert re.search(r"^Invite: http\S+/join/[A-Z]{6}$", output, re.MULTILINE)
    assert re.search(r"^Board \d, guess \d+: .* 4 black, 0 white$", output, re.MULTILINE)
    assert re.search(r"^Winner: \w+ \((fewer_guesses|faster|draw)\)$", output, re.MULTILINE)
    assert "Fair: true" in output
    assert re.search(r"^Guess 1: 360 codes -> \d+, best$", output, re.MULTILINE)
