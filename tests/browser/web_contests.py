"""What a host and an entrant do at the web client."""

from playwright.sync_api import expect


def host_contest(visitor, title, boards):
    """Returns the invite link."""
    visitor.follow("Host a contest")
    for label, text in (
        ("Your name", "Teacher"),
        ("Title", title),
        ("Boards", str(boards)),
        ("Minutes", "10"),
    ):
        visitor.page.get_by_label(label, exact=True).fill(text)
    visitor.press("Create contest")
    return visitor.page.get_by_label("Invite link").input_value()


def enter(visitor, name, button="Join the contest"):
    visitor.page.get_by_label("Your name").fill(name)
    visitor.press(button)


def crack_board(visitor):
    expect(visitor.button("Guess")).to_be_visible()
    while not (clues := visitor.clues()) or not clues[-1].cracks:
        visitor.guess_and_wait(visitor.possible_codes()[0])
    visitor.sees("Cracked in")


def places(visitor):
    return visitor.page.get_by_role("list", name="Standings").get_by_role("button")
