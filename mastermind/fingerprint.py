"""Locking a code: its fingerprint is published first and its salt last."""

import hashlib
from random import Random

from mastermind.pegs import Pegs


def fingerprint(room_id: str, board: int, pegs: Pegs, salt: str) -> str:
    # Naming the room and the board makes a copied fingerprint useless.
    text = f"mastermind.v1|{room_id}|{board}|{','.join(pegs)}|{salt}"
    return hashlib.sha256(text.encode()).hexdigest()


def draw_salt(chance: Random) -> str:
    return chance.randbytes(32).hex()
