"""International host names, in the ASCII form that browsers send."""

from urllib.parse import urlsplit

import idna


def with_ascii_host(url: str) -> str:
    """Raises ValueError if no host can have this name."""
    authority = urlsplit(url).netloc
    user, at, address = authority.rpartition("@")
    if address.startswith("["):
        return url
    name, colon, port = address.partition(":")
    return url.replace(f"//{authority}", f"//{user}{at}{_ascii_name(name)}{colon}{port}", 1)


def _ascii_name(name: str) -> str:
    # Python's codec turns ß into ss, and idna.encode refuses the underscores and emoji that browsers take.
    labels = idna.uts46_remap(name, std3_rules=False).split(".")
    encoded = ".".join(
        label if label.isascii() else f"xn--{label.encode('punycode').decode()}" for label in labels
    )
    return encoded.encode("idna").decode()  # On ASCII, this only checks the length of each label.
