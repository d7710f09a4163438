import json
import re
import subprocess

import pytest

from tests.support.server import ROOT


@pytest.mark.slow  # It needs curl.
def test_the_curl_lines_play_a_guess(server):
    script = next(
        block
        for block in re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
        if "curl" in block
    )
    here = "export no_proxy=127.0.0.1\n" + script.replace("http://127.0.0.1:8000", server.url)
    reply = json.loads(subprocess.run(["sh", "-ec", here], capture_output=True, check=True).stdout)
    assert reply["run"]["stages"][0]["guesses"][0]["pegs"] == ["red", "orange", "yellow", "green"]
