from functools import cache

import orjson

from core.schemas.asyncapi import asyncapi
from core.schemas.openapi import openapi

DOCUMENTS = {"openapi": openapi, "asyncapi": asyncapi}


@cache
def document_text(name: str) -> bytes:
    return orjson.dumps(DOCUMENTS[name](), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
