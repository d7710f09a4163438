from core.callers import Callers


def test_an_address_that_makes_tokens_up_gets_one_queue_and_others_keep_theirs():
    callers, names = Callers(), set()
    for number in range(1000):
        names.add(callers.name(f"made-up-{number}", "192.0.2.1"))
        callers.note_unknown_token("192.0.2.1")
    assert len(names) == 21
    assert callers.name("real", "192.0.2.2") == "real"
    assert callers.name(None, "192.0.2.2") == "192.0.2.2"
