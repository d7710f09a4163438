import logging
import time

import orjson

from mastermind.instants import to_text

_QUIET_SECONDS = 60
_MOST_DIFFERENT_LINES = 50


class JsonFormatter(logging.Formatter):
    """One object a line. A record's `fields` become keys of their own."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": to_text(int(record.created * 1000)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return orjson.dumps(line).decode()


class OncePerMinute(logging.Filter):
    """Drops a line that was logged earlier in the same minute, and all lines after 50 different ones."""

    def __init__(self) -> None:
        super().__init__()
        self._logged: set[str] = set()
        self._until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if (now := time.monotonic()) >= self._until:
            self._logged, self._until = set(), now + _QUIET_SECONDS
        message = record.getMessage()
        if message in self._logged or len(self._logged) >= _MOST_DIFFERENT_LINES:
            return False
        self._logged.add(message)
        return True
