import json

import pytest

from tests.support.server import mastermind
from tests.support.table import Table


@pytest.fixture(scope="module")
def transcript():
    table = Table.started()
    table.crack(1, on_guess=2)
    table.miss(2, times=2)
    return table.transcript()


@pytest.fixture
def verify(tmp_path):
    def run(content):
        (tmp_path / "game.json").write_bytes(content)
        unusable = {"DATABASE_URL": "nonsense", "MASTERMIND_DATA_DIR": tmp_path / "data"}
        done = mastermind("verify", tmp_path / "game.json", **unusable)
        assert not (tmp_path / "data").exists()
        assert "Traceback" not in done.stderr
        return done

    return run


def test_a_sound_transcript_reads_the_same_however_it_was_saved(verify, transcript):
    text = json.dumps(transcript, indent=2)
    piped = mastermind("verify", "-", stdin=text)
    assert piped.returncode == 0
    assert "4 black, 0 white" in piped.stdout
    assert "Verdict: the host wins (fewer_guesses)" in piped.stdout
    for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
        assert verify(("\ufeff" + text.replace("\n", "\r\n")).encode(encoding)).stdout == piped.stdout


def test_an_event_that_is_nested_too_deeply_is_named(verify, transcript):
    done = verify(json.dumps(transcript).replace('"owed": []', f'"owed": {"[" * 1000}{"]" * 1000}').encode())
    assert (done.returncode, "Event 1 is nested too deeply" in done.stderr) == (2, True)


def test_a_server_that_gave_a_false_answer_is_named(verify):
    table = Table.started(rules="classic")
    table.guess(1, ("pink",) * 4)
    table.do("host", "resign")
    edited = table.transcript()
    answer = next(event for event in edited["events"] if event["type"] == "guess.answered")
    answer["black"] = 1 if answer["black"] != 1 else 2
    done = verify(json.dumps(edited).encode())
    assert done.returncode == 1
    assert "on the server's own board 1, guess 1 has the answer" in done.stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b"\x89PNG\r\n", "not Unicode"),
        ('{"events": []}'.encode("utf-16-be"), "UTF-16 with a byte-order mark. Encode it as UTF-8"),
        (b'{"code": "BCDFGH", "seq": 3}', "list of `events`"),
        (b'{"status": 401, "detail": "No token"}', "error reply"),
        (b'{"events": [{"type": "board.ended"}], "seq": 1}', "Event 1 has no"),
    ],
)
def test_other_files_get_a_clear_message(verify, content, cause):
    done = verify(content)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_a_later_edition_asks_for_a_newer_release(verify, transcript):
    done = verify(json.dumps(transcript).replace('"edition": 3', '"edition": 4').encode())
    assert done.returncode == 2
    assert "edition 4 of the rules" in done.stderr
    assert "Not a transcript" not in done.stderr


def test_a_missing_file(tmp_path):
    done = mastermind("verify", tmp_path / "absent.json")
    assert (done.returncode, "No such file" in done.stderr) == (2, True)


def test_a_server_cannot_withhold_its_own_reveal_and_blame_a_player(verify, monkeypatch):
    table = Table.started()
    monkeypatch.setattr("mastermind.room.machine.due_reveal", lambda state: None)
    table.do("host", "resign")
    table.wait(60)
    done = verify(json.dumps(table.transcript()).encode())
    assert (done.returncode, "the server's reveal of board 1 is missing" in done.stdout) == (1, True)
