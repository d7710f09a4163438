import hashlib
from uuid import UUID


def token_hash(token: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


def digest_id(*parts: object) -> UUID:
    """A fixed-size key for text of any length, such as a player's Idempotency-Key."""
    return UUID(bytes=hashlib.sha256("|".join(map(str, parts)).encode()).digest()[:16])
