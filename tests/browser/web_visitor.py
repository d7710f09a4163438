"""A person at the web client, who finds things by role and label as a screen reader would."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from mastermind.pegs import Answer, Clue, fitting_codes

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def visiting(browser, url, expected_errors=None, proxy=None):
    """A visitor with a phone of their own. Any console error that is not expected fails the test."""
    context = browser.new_context(
        viewport={"width": 360, "height": 740}, reduced_motion="reduce", proxy=proxy
    )
    context.set_default_timeout(PATIENCE_MS)
    errors = []
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("weberror", lambda error: errors.append(str(error.error)))
    try:
        page = context.new_page()
        page.goto(url)
        yield Visitor(page)
    finally:
        context.close()
    unexpected = [error for error in errors if not (expected_errors and re.search(expected_errors, error))]
    assert not unexpected, unexpected


class Visitor:
    def __init__(self, page):
        self.page = page
        self.board = page.get_by_role("region", name="Your board")
        self.answers = self.board.get_by_role("img", name=re.compile(r"\d black, \d white"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).click()

    def choose(self, name):
        option = self.page.get_by_role("radio", name=name, exact=True)
        option.click()
        expect(option).to_be_checked()

    def sees(self, text):
        expect(self.page.get_by_role("main").get_by_text(text).first).to_be_visible()

    def sees_heading(self, name):
        expect(self.page.get_by_role("heading", name=name)).to_be_visible()

    def create_room(self, kind, name):
        """Returns the invite link."""
        self.follow(kind)
        self.page.get_by_label("Your name").fill(name)
        self.press("Create room")
        return self.page.get_by_label("Invite link").input_value()

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Join the game")
        self.sees("to start…")

    def place(self, pegs):
        for color in pegs:
            self.press(color)

    def guess(self, pegs):
        self.place(pegs)
        self.press("Guess")

    def guess_and_wait(self, pegs):
        """Guess, and wait for the answer or for the end of the board."""
        expect(self.board).to_be_visible()
        answered = self.answers.count()
        self.guess(pegs)
        self.wait_for_answer(answered)

    def wait_for_answer(self, index):
        gone = self.page.locator("main:not(:has([aria-label='Your board']))")
        expect(self.answers.nth(index).or_(gone)).to_be_visible()

    def clues(self):
        rows = self.board.locator(".played").evaluate_all(
            "rows => rows.map(row => [...row.querySelectorAll('[role=img]')].map(part => part.ariaLabel))"
        )
        return [
            Clue(tuple(pegs.split(", ")), Answer(*map(int, re.findall(r"\d", keys)))) for pegs, keys in rows
        ]

    def possible_codes(self, rules="distinct"):
        return fitting_codes(rules, self.clues())

    def kept_code(self):
        """The one code that this browser holds for its opponent."""
        script = "() => Object.entries(localStorage).find(([key]) => key.includes('.code.'))?.[1]"
        return self.page.wait_for_function(f"() => JSON.parse(({script})() ?? 'null')?.pegs").json_value()


def near_miss(pegs, turn=1):
    """A legal guess that is not the code: its pegs, moved round by 1 to 3 holes."""
    return [*pegs[turn:], *pegs[:turn]]
