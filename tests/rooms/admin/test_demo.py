import json

import pytest

from core import clock
from games.solo.models import Run
from mastermind.verify.checking import check
from mastermind.verify.reading import read_transcript
from players.models import Player, Report
from rooms.demo.samples import play_samples
from rooms.models import Dispute, Room
from tests.rooms.admin.games import room_page
from tests.support.server import mastermind


def test_the_samples_end_as_their_titles_say_and_pass_the_verifier(superuser, host):
    *games, rated, flag, _contest, _run = play_samples()
    assert host.see({"code": rated.label})["rating_changes"]["host"]["before"] == 1500
    assert superuser.listed("/admin/rooms/flag/", q=flag.label) == ["Demo Raven"]
    endings = {}
    for sample in games:
        room = host.see({"code": sample.label})
        verdict = room["verdict"]
        endings[sample.title] = (
            verdict["winner"],
            verdict["reason"],
            *{f["kind"] for f in verdict["faults"]} - {"impossible_answer"},
        )
        finding = check(read_transcript(json.dumps(host.transcript(room)).encode()))
        assert finding.discrepancy is None
        assert finding.state.changed_at < clock.now()
        assert ("The credit decided it" in superuser.read(room_page(room))) == sample.title.startswith(
            "A tie"
        )

    assert endings == {
        "An honest race": ("host", "fewer_guesses"),
        "A false answer, caught by the audit": ("host", "cheating", "false_answer"),
        "A tie that the lag credit decides, with a complaint": ("guest", "faster"),
        "An abandoned race": ("host", "timeout", "timeout"),
        "A code swapped after its lock": ("guest", "cheating", "fingerprint_mismatch"),
        "A match of two rounds": ("guest", "lower_score"),
    }
    disputes = [(each.proven_lie, each.complaints.count()) for each in Dispute.objects.order_by("opened_at")]
    assert disputes == [(True, 1), (False, 1), (True, 0)]
    assert "Demo Moth Demo You All Stink 1" in superuser.read("/admin/players/report/")
    run = Run.objects.get().load()
    assert (run.status, run.stages[2].cracked, bool(run.stages[1].hint)) == ("playing", True, True)


def test_a_repeat_adds_nothing(db):
    first = [sample.label for sample in play_samples()]
    counts = [model.objects.count() for model in (Room, Run, Player, Report)]
    assert [sample.label for sample in play_samples()] == first
    assert [model.objects.count() for model in (Room, Run, Player, Report)] == counts


@pytest.mark.slow
def test_the_command_works_on_a_new_folder_and_says_what_to_do_next(tmp_path, new_storage):
    settings = {"MASTERMIND_DATA_DIR": tmp_path / "new"} | new_storage()
    first, second = mastermind("demo", **settings), mastermind("demo", **settings)
    assert (first.returncode, first.stderr) == (0, "")
    for step in ("mastermind createsuperuser", "mastermind serve", "/admin/"):
        assert step in first.stdout
    assert second.stdout == first.stdout.replace("Played these samples", "The samples are here already")
