"""A fingerprint commits to a code: a salted hash, published before play and checked at the reveal."""

import hashlib
from random import Random

from mastermind.pegs import Pegs


def fingerprint(room_id: str, board: int, pegs: Pegs, salt: str) -> str:
    # The room and the board are hashed too, so a fingerprint copied from elsewhere cannot be opened.
    text = f"mastermind.v1|{room_id}|{board}|{','.join(pegs)}|{salt}"
    return hashlib.sha256(text.encode()).hexdigest()


def draw_salt(chance: Random) -> str:
    return chance.randbytes(32).hex()
