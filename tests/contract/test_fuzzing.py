"""A seeded Schemathesis run against a real server, aimed at rooms, contests and runs that exist."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.clients import started_game
from tests.support.contests import Contest
from tests.support.games import CODE, play_out

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "ignored_auth",
    "unsupported_method",
)


@pytest.mark.slow
def test_no_500_and_no_mismatch(server, live_player, tmp_path):
    player, rival = live_player(), live_player()
    rooms = [
        player.post("/rooms"),
        started_game(player, rival, rules="advanced"),
        started_game(player, rival, keeper="device"),
        play_out(started_game(player, rival), player, rival),
    ]
    contests = [
        Contest(player, rival, start=False),
        Contest(player, player, rival),
        Contest(rival, player, codes=[CODE]),
    ]
    codes = [room["code"] for room in rooms] + [contest.code for contest in contests]
    (tmp_path / "schemathesis.toml").write_text(f"""
        [dictionaries]
        codes = {{ values = {codes} }}
        runs = {{ values = ["{player.post("/runs")["id"]}"] }}
        [parameters]
        "path.code" = {{ dictionary = "codes", probability = 0.8 }}
        "path.run_id" = {{ dictionary = "runs", probability = 0.8 }}
    """)
    options = {
        "--header": f"Authorization: Bearer {player.token}",
        "--checks": ",".join(CHECKS),
        "--phases": "examples,coverage,fuzzing",
        "--seed": "1",
        "--max-examples": "25",
        "--exclude-operation-id": "deleteMe",  # It would end the token that the rest need.
        "--suppress-health-check": "all",
        "--generation-database": "none",
    }
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json"]
    command += [word for option in options.items() for word in option]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr
