"""Finds what a released OpenAPI or AsyncAPI document promised and today's does not.

Schemas are compared by structure, so components may be renamed, shared, split and composed freely.
Anything may be added, except a demand on clients, or a new type where they read an old one.
"""

import json
from dataclasses import dataclass, field
from itertools import product
from urllib.parse import urlsplit

_METHODS = ("get", "put", "post", "patch", "delete")
_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
_LIMITS = dict.fromkeys(("minimum", "minLength", "minItems"), max)
_LIMITS |= dict.fromkeys(("maximum", "maxLength", "maxItems"), min)


class Document:
    def __init__(self, root):
        self.root = root

    def follow(self, node):
        while "$ref" in node:
            node = self._target(node["$ref"])
        return node

    def routes(self):
        """Each operation by its method and path, with the parameters that it inherits."""
        base = urlsplit(self.root.get("servers", [{"url": ""}])[0]["url"]).path.rstrip("/")
        return {
            f"{method.upper()} {base}{path}": {"security": self.root.get("security")}
            | item[method]
            | {"parameters": item.get("parameters", []) + item[method].get("parameters", [])}
            for path, item in self.root.get("paths", {}).items()
            for method in _METHODS
            if method in item
        }

    def frames(self):
        """The payloads for each address and direction."""
        found = {}
        for operation in self.root.get("operations", {}).values():
            key = self.follow(operation["channel"])["address"], operation["action"]
            found.setdefault(key, []).extend(self.follow(each)["payload"] for each in operation["messages"])
        return found

    def forms(self, schema, within=()):
        """The alternatives that a schema allows, each with one type and nothing left to resolve."""
        if not isinstance(schema, dict):
            return [{}]
        parts = [_own_forms(schema), *(self.forms(part, within) for part in schema.get("allOf", ()))]
        # A union's members may extend the union, which would lead round for ever.
        if (reference := schema.get("$ref")) and reference not in within:
            parts.append(self.forms(self._target(reference), (*within, reference)))
        unions = [schema[word] for word in ("anyOf", "oneOf") if word in schema]
        if not unions and (mapping := schema.get("discriminator", {}).get("mapping")):
            unions = [[{"$ref": target} for target in mapping.values()]]
        parts += [[form for each in union for form in self.forms(each, within)] for union in unions]
        merged = (_merge(combination) for combination in product(*parts))
        return [form for form in merged if form is not None] + [{"type": "null"}] * ("nullable" in schema)

    def values(self, schema):
        return [value for form in self.forms(schema) for value in form.get("enum", ())]

    def tag(self, form):
        """The one value of `type` that tells a frame or an event from the others, if there is one."""
        values = set(self.values(form.get("properties", {}).get("type", {})))
        return values.pop() if len(values) == 1 else None

    def _target(self, reference):
        node = self.root
        for key in reference.split("/")[1:]:
            node = node[key]
        return node


def _own_forms(schema):
    own = {word: schema[word] for word in ("properties", "required", "items", *_LIMITS) if word in schema}
    if isinstance(schema.get("additionalProperties"), dict):
        own["additionalProperties"] = schema["additionalProperties"]
    if (values := [schema["const"]] if "const" in schema else schema.get("enum")) is not None:
        kinds = dict.fromkeys(_TYPES[type(value)] for value in values)
        listed = {kind: [value for value in values if _TYPES[type(value)] == kind] for kind in kinds}
        return [own | {"type": kind} | ({} if kind == "null" else {"enum": listed[kind]}) for kind in kinds]
    kinds = schema.get("type", [])
    return [own | {"type": kind} for kind in ([kinds] if isinstance(kinds, str) else kinds)] or [own]


def _merge(forms):
    """What satisfies all the forms, or None if nothing does."""
    merged = {}
    for word, value in (entry for form in forms for entry in form.items()):
        known = merged.get(word)
        if known is None:
            merged[word] = value
        elif word == "type":
            if known != value:
                return None
        elif word == "enum":
            merged[word] = [each for each in known if each in value]
        elif word == "required":
            merged[word] = known + value
        elif word == "properties":
            both = {name: {"allOf": [known[name], value[name]]} for name in known.keys() & value.keys()}
            merged[word] = known | value | both
        else:
            merged[word] = _LIMITS[word](known, value) if word in _LIMITS else {"allOf": [known, value]}
    return None if merged.get("enum") == [] else merged


def _holds(kind, other):
    return kind == other or (kind, other) == ("number", "integer")


@dataclass
class Comparison:
    """Each method yields a sentence for each break. `sent` is true of what clients send."""

    old: Document
    new: Document
    _compared: dict = field(default_factory=dict)

    def documents(self):
        routes, frames = self.new.routes(), self.new.frames()
        for route, operation in self.old.routes().items():
            if route in routes:
                yield from self.operations(operation, routes[route], route)
            else:
                yield f"{route} is gone"
        for (address, action), payloads in self.old.frames().items():
            sent = action == "receive"
            where = f"{address} from the {'client' if sent else 'server'}"
            today = frames.get((address, action), [])
            yield from self.schemas({"oneOf": payloads}, {"oneOf": today}, where, sent)

    def operations(self, old, new, route):
        if old["operationId"] != new.get("operationId"):
            yield f"{route} is no longer called {old['operationId']}"
        if not old["security"] and new["security"] and {} not in new["security"]:
            yield f"{route} now needs a token"
        parameters = _parameters(self.old, old), _parameters(self.new, new)
        yield from self.fields(*parameters, f"{route} parameters", sent=True)

        before, after = (
            self.old.follow(old.get("requestBody", {})),
            self.new.follow(new.get("requestBody", {})),
        )
        if after.get("required") and not before.get("required"):
            yield f"{route} body is now required"
        yield from self.contents(before, after, f"{route} body", sent=True)

        for status, reply in old["responses"].items():
            key = next(
                (key for key in (status, f"{status[0]}XX", "default") if key in new["responses"]), None
            )
            if key is None:
                yield f"{route} {status} is gone"
                continue
            before, after = self.old.follow(reply), self.new.follow(new["responses"][key])
            for header in before.get("headers", {}).keys() - after.get("headers", {}).keys():
                yield f"{route} {status} has lost the header {header}"
            yield from self.contents(before, after, f"{route} {status}", sent=False)

    def contents(self, old, new, where, sent):
        for media_type, content in old.get("content", {}).items():
            if today := new.get("content", {}).get(media_type):
                yield from self.schemas(content["schema"], today["schema"], where, sent)
            else:
                yield f"{where} is no longer {media_type}"

    def schemas(self, old, new, where, sent):
        # Most replies are a room or a problem, so each pair is compared once.
        pair = json.dumps([old, new, sent])
        if pair not in self._compared:
            self._compared[pair] = list(self.alternatives(old, new, "", sent))
        return [where + rest for rest in self._compared[pair]]

    def alternatives(self, old, new, where, sent):
        before, after = self.old.forms(old), self.new.forms(new)
        if not sent and all("type" in form for form in before):
            for kind in {form.get("type", "anything") for form in after}:
                if not any(_holds(form["type"], kind) for form in before):
                    yield f"{where} may now be {kind}"
        for form in before:
            kind, tag = form.get("type"), self.old.tag(form)
            place = f"{where} <{tag}>" if tag else where
            heirs = [each for each in after if _holds(each.get("type"), kind)]
            heirs = [each for each in heirs if tag is None or self.new.tag(each) == tag]
            if heirs:
                yield from self.values(form, heirs, place, sent)
                yield from min((list(self.parts(form, heir, place, sent)) for heir in heirs), key=len)
            elif tag:
                yield f"{place} is gone"
            elif sent or kind != "null":
                yield f"{place} is no longer {kind}"

    def values(self, old, heirs, where, sent):
        listed = [value for heir in heirs for value in heir.get("enum", ())]
        for value in old.get("enum", ()):
            if value not in listed:
                yield f"{where} has lost the value {value}"
        if sent and "enum" not in old and all("enum" in heir for heir in heirs):
            yield f"{where} now takes only some values"

    def parts(self, old, new, where, sent):
        yield from self.fields(old, new, where, sent)
        for word in ("items", "additionalProperties"):
            if word in old:
                yield from self.schemas(old[word], new.get(word, {}), f"{where}[]", sent)
        for word, stricter in _LIMITS.items():
            if sent and word in old and stricter(old[word], new.get(word, old[word])) != old[word]:
                yield f"{where} has a stricter {word}"

    def fields(self, old, new, where, sent):
        today = new.get("properties", {})
        for name, schema in old.get("properties", {}).items():
            if name not in today:
                yield f"{where}.{name} is gone"
                continue
            yield from self.schemas(schema, today[name], f"{where}.{name}", sent)
            if not sent and name in old.get("required", ()) and name not in new.get("required", ()):
                yield f"{where}.{name} may now be left out"
        if sent:
            for name in set(new.get("required", ())) - set(old.get("required", ())):
                yield f"{where}.{name} is now required"


def _parameters(document, operation):
    """An operation's parameters, as the fields of one object."""
    named = {f"{each['in']}.{each['name']}": each for each in map(document.follow, operation["parameters"])}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def breaks(released, today):
    return sorted(set(Comparison(Document(released), Document(today)).documents()))
