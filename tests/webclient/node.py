"""Runs Node against a real server."""

import os
import subprocess


def run_node(*arguments, server, cwd=None):
    """Node's output. The flag gives Node 20 the global WebSocket that later versions have anyway."""
    done = subprocess.run(
        ["node", "--experimental-websocket", *map(str, arguments)],
        env={**os.environ, "MASTERMIND_URL": server.url},
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=180,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
