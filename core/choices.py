from typing import get_args


def choices_of(literal: object) -> list[tuple[str, str]]:
    return [(value, value.replace("_", " ")) for value in get_args(literal)]
