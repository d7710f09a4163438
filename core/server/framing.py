"""A fast path for unfragmented text frames (RFC 6455, section 5.2). Autobahn handles every other kind."""

import struct

_WHOLE_TEXT_FRAME = 0x81
_MASKED = 0x80
_LONGEST_SHORT = 125


def text_header(length: int) -> bytes:
    """The header of a frame from the server, which has no mask."""
    if length <= _LONGEST_SHORT:
        return struct.pack("!BB", _WHOLE_TEXT_FRAME, length)
    if length < 1 << 16:
        return struct.pack("!BBH", _WHOLE_TEXT_FRAME, 126, length)
    return struct.pack("!BBQ", _WHOLE_TEXT_FRAME, 127, length)


def short_text(data: bytes) -> bytes | None:
    """The payload, if this is exactly one short frame of ASCII from a client, as a pong or a guess is."""
    length = len(data) - 6
    if not 0 <= length <= _LONGEST_SHORT or data[0] != _WHOLE_TEXT_FRAME or data[1] != _MASKED | length:
        return None
    mask = (data[2:6] * 32)[:length]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)
    return payload if payload.isascii() else None
