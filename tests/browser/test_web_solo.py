"""Solo runs in the browser."""

import re

from playwright.sync_api import expect

from tests.browser.web_visitor import visiting


def take_hint(player):
    """Returns the hole, counted from 0, and its colour."""
    player.press("Hint")
    player.press("Show a peg")
    label = player.page.get_by_role("button", name="locked by the hint").get_attribute("aria-label")
    hole, color = re.match(r"Hole (\d): (\w+)", label).groups()
    return int(hole) - 1, color


def test_a_stage_with_a_hint_is_scored_reviewed_and_ranked(browser, server):
    with visiting(browser, server.url) as player:
        player.press("Play solo")
        hole, color = take_hint(player)
        expect(player.button("Hint")).to_be_disabled()
        locked = player.button(f"Hole {hole + 1}: {color}, locked by the hint")
        used = 0
        while locked.is_visible():
            code = next(code for code in player.possible_codes() if code[hole] == color)
            player.guess_and_wait(code[:hole] + code[hole + 1 :])
            used += 1

        player.sees_heading("Cracked!")
        total = f"{(12 - used) * 1000 - 2000:,}"
        expect(player.page.get_by_role("definition").nth(2)).to_have_text(total)
        expect(player.page.get_by_role("img", name="at the start")).to_be_visible()
        expect(player.page.locator(".grade")).to_have_count(used)

        player.follow("On to stage 2")
        player.sees_heading("Stage 2 of 10")
        player.follow("Home")
        player.sees(f"Best: {total} points, stage 2")
        player.follow("Leaderboard")
        expect(player.page.get_by_role("row", name="(you)")).to_contain_text(total)


def test_a_player_can_be_renamed_and_deleted(browser, server):
    with visiting(browser, server.url) as player:
        player.follow("Leaderboard")
        player.sees_heading("Leaderboard")
        player.follow("Home")
        player.follow("Your player")
        player.page.get_by_label("Your name").fill("Renamed")
        player.press("Save")
        expect(player.page.get_by_role("alert")).to_contain_text("Renamed")
        player.follow("Home")
        player.follow("Renamed")
        player.press("Delete my player")
        player.confirm("Delete")
        player.sees_heading("Solo")
        expect(player.page.get_by_role("link", name="Renamed")).to_be_hidden()
        assert player.page.evaluate("localStorage['mastermind.v1.token']") == "null"


def test_the_keyboard_edits_a_row_that_survives_a_reload(browser, server):
    with visiting(browser, server.url) as player:
        player.press("Play solo")
        player.press("red")
        expect(player.button("red")).to_be_disabled()
        for key in ("r", "2", "Y", "Backspace", "g"):
            player.page.keyboard.press(key)
        expect(player.button("Guess")).to_be_disabled()

        player.page.reload()
        expect(player.button("Hole 3: green")).to_be_visible()
        for key in ("p", "ArrowLeft", "ArrowLeft", "b", "Enter"):
            player.page.keyboard.press(key)
        expect(player.page.get_by_role("img", name="red, orange, blue, pink").first).to_be_visible()


def guess_four_blanks(player, answered):
    expect(player.button("Hole 1: empty")).to_be_visible()
    player.page.keyboard.type("7777\n")
    player.wait_for_answer(answered)


def test_running_out_shows_the_code_and_what_was_contradicted(browser, server):
    with visiting(browser, server.url) as player:
        player.choose("Advanced")
        player.press("Play solo")
        guess_four_blanks(player, 0)
        # Once in 2,401 runs that is the code, and the next run has another.
        while not player.has_missed():
            player.start_another_run()
            guess_four_blanks(player, 0)
        for answered in range(1, 12):
            guess_four_blanks(player, answered)

        player.sees_heading("Out of guesses")
        player.sees("Could not be the code: it contradicts rows 1 and 2.")
        player.sees("Mistake")
        player.sees("was better by")
        player.press("Play again")
        expect(player.button("blank")).to_be_enabled()
