import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.reviews.management.commands.build_strategies import Command
from mastermind.rule_sets import RULE_SETS
from mastermind.solver.book import FOLDER, book_for, read_book
from mastermind.solver.builder import build_book
from tests.mastermind.solver.boards import board


def test_the_command_rebuilds_the_stored_files(tmp_path, capsys):
    out = StringIO()
    call_command(Command(), "--rules", "distinct", "classic", "kids", "--output", str(tmp_path), stdout=out)
    assert "distinct: 1,446 guesses" in out.getvalue()
    assert "classic: 5,625 guesses" in out.getvalue()
    assert "100%" in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["classic.json", "distinct.json", "kids.json"]
    for path in tmp_path.iterdir():
        assert path.read_text() == (FOLDER / path.name).read_text()


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "optimum"), [("advanced", 11228), ("eight", 20471), ("bulls", 26274)])
def test_the_search_proves_the_published_optimum(rules, optimum):
    book = build_book(rules)
    assert book.total == optimum
    assert book == book_for(rules)


def test_a_strategy_that_is_only_planned_is_near_the_optimum_and_is_not_called_proven(tmp_path, monkeypatch):
    monkeypatch.setitem(RULE_SETS, "classic", replace(RULE_SETS["classic"], proven=False))
    out = StringIO()
    call_command(Command(), "--rules", "classic", "--effort", "1", "--output", str(tmp_path), stdout=out)
    book = read_book("classic", tmp_path)
    assert f"classic: {book.total:,} guesses for 1,296 codes, not proven best" in out.getvalue()
    assert 5625 <= book.total <= 5625 * 1.002


def test_the_command_refuses_a_missing_folder(tmp_path):
    with pytest.raises(CommandError, match="not a folder"):
        call_command(Command(), "--output", str(tmp_path / "nowhere"))


def test_a_file_of_another_format_is_refused(tmp_path):
    (tmp_path / "classic.json").write_text(json.dumps({"version": 2, "lines": []}))
    with pytest.raises(ValueError, match="format 2"):
        read_book("classic", tmp_path)


def test_equivalent_clues_share_an_entry():
    book = book_for("advanced")
    assert book.look_up(board("RGBB", "RROY")).total == book.look_up(board("OO_G", "PB__")).total
    assert book.look_up(board("RGBB", "RRRR OOOO")) is None
