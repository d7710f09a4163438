import logging

import orjson

from mastermind.instants import to_text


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
