"""Pydantic's errors as plain sentences, each at its place in the user's file."""

import re
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from boardmath.core.config import Config, Place
from boardmath.core.words import counted, listed, probably_meant, quoted
from boardmath.inputs.limits import MAX_EXPLAINED
from boardmath.inputs.shapes import expected_at, keys_of

FILE_KEYS = ("extends", "format_version", "$schema")
"""Keys of any config file that the loader takes for itself."""

_EXPECTED = {
    "int": "a whole number",
    "fraction": "a number or a fraction",
    "bool": "true or false",
    "string": "text",
    **dict.fromkeys(("float", "finite", "decimal"), "a number"),
    **dict.fromkeys(("tuple", "list"), "a list"),
    **dict.fromkeys(("dict", "model"), "a mapping of keys to values"),
}
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}


class Mistake(NamedTuple):
    """A value of the wrong shape, a key that doesn't belong, or a key that is missing."""

    place: Place
    kind: str
    """Pydantic's name for the error."""
    message: str
    meant: str | None = None
    """The key or word that was probably meant."""

    @property
    def subject(self) -> Place:
        """What the message is about: for a missing or unknown key, the mapping."""
        is_about_key = self.kind in ("missing", "extra_forbidden") and isinstance(self.place[-1], str)
        return self.place[:-1] if is_about_key else self.place


def mistakes_in(error: ValidationError, model: type[BaseModel], data: Any) -> list[Mistake]:
    by_place: dict[Place, list[Mistake]] = {}
    for detail in error.errors(include_url=False)[:MAX_EXPLAINED]:
        mistake = _mistake(detail, model, data)
        by_place.setdefault(mistake.place, []).append(mistake)
    misspelt = {(*place[:-1], m.meant) for place, (m, *_) in by_place.items() if m.kind == "extra_forbidden"}
    # A list with a bad item also counts as too short, and fails as every other member of a union.
    holders = {place[:depth] for place in by_place for depth in range(len(place))}
    return [
        _one_of(found)
        for place, found in by_place.items()
        if place not in misspelt and (place not in holders or found[0].kind == "too_long")
    ]


def described(value: object) -> str:
    if value is None:
        return "an empty value"
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "a mapping"
    return quoted(value) if isinstance(value, str) else str(value).lower()[:40]


def _one_of(found: list[Mistake]) -> Mistake:
    """One mistake for a value that failed as each member of a union."""
    first = found[0]
    parts = [re.fullmatch(r"expected (.+?), not (.+)", each.message) for each in found]
    if len(found) == 1 or not all(parts):
        return next((each for each, part in zip(found, parts, strict=True) if not part), first)
    choices = listed(dict.fromkeys(part[1] for part in parts if part), "or")
    given = max((part[2] for part in parts if part), key=len)
    return Mistake(first.place, first.kind, f"expected {choices}, not {given}")


def _mistake(detail: ErrorDetails, model: type[BaseModel], data: Any) -> Mistake:
    kind, steps, given = detail["type"], detail["loc"], detail["input"]
    context = detail.get("ctx", {})
    place, meant = _place(steps, data, kind), None
    if kind.startswith("union_tag") and isinstance(given, dict):
        key = context["discriminator"].strip("'")
        place = (*place, key)
        if key in given:
            message, meant = _wrong_word(given[key], context.get("expected_tags", ""))
        else:
            kind, message = "missing", f"the key '{key}' is missing"
    elif kind == "extra_forbidden":
        known = [key for each in expected_at(model, steps[:-1]) for key in keys_of(each)]
        if len(steps) == 1 and issubclass(model, Config):
            known = [key for key in (*known, *FILE_KEYS) if key not in ("name", steps[0])]
        message, meant = _unknown_key(str(steps[-1]), given, known)
    elif kind in ("literal_error", "enum"):
        message, meant = _wrong_word(given, context["expected"])
    else:
        message = _cause(detail)
    return Mistake(place, kind, message, meant)


def _place(steps: Place, data: Any, kind: str) -> Place:
    """The steps without the labels of union members."""
    place: list[str | int] = []
    for index, step in enumerate(steps):
        in_mapping = isinstance(data, dict) and step in data
        if in_mapping or (isinstance(data, list) and isinstance(step, int) and step < len(data)):
            data = data[step]
            place.append(step)
        elif kind == "missing" and index == len(steps) - 1:
            place.append(step)
    return tuple(place)


def _unknown_key(key: str, given: Any, known: list[str]) -> tuple[str, str | None]:
    message = f"unknown key {quoted(key)}"
    if "\xa0" in key:
        return f"{message}: it has a no-break space; use plain spaces", None
    if given is None and ":" in key:
        return f"{message}; put a space after the colon", None
    if meant := probably_meant(key, known):
        return f"{message}; did you mean '{meant}'?", meant
    if given is None:
        return f"{message}; inside braces, text with a comma needs quotes and numbers take no comma", None
    return message + (f"; the keys here are {listed(known, most=20)}" if known else ""), None


def _wrong_word(given: Any, choices: str) -> tuple[str, str | None]:
    known = re.findall(r"'([^']*)'", choices)
    meant = probably_meant(given, known) if isinstance(given, str) else None
    message = f"expected {listed(known, 'or', most=20) or choices}, not {described(given)}"
    return message + (f"; did you mean '{meant}'?" if meant else ""), meant


def _cause(detail: ErrorDetails) -> str:
    kind, given, context = detail["type"], detail["input"], detail.get("ctx", {})
    if kind == "missing":
        step = detail["loc"][-1]
        return f"the key '{step}' is missing" if isinstance(step, str) else "the list is too short"
    if kind in ("too_short", "too_long"):
        bound, key = ("at least", "min_length") if kind == "too_short" else ("at most", "max_length")
        size = len(given) if isinstance(given, list | dict | tuple) else context["actual_length"]
        return f"takes {bound} {counted(context[key], 'item')}, but has {size}"
    if kind == "string_too_short":
        return "the text is empty"
    if kind == "string_too_long":
        return f"takes at most {context['max_length']} characters, but has {len(str(given))}"
    if kind.startswith(("greater_than", "less_than")):
        ((key, bound),) = context.items()
        shown = f"{bound:,}" if isinstance(bound, int | float) else bound
        return f"must be {_BOUNDS[key]} {shown}, not {described(given)}"
    if expected := _EXPECTED.get(kind.split("_")[0]):
        separated = "number" in expected and re.fullmatch(r"\D{0,4}\d[\d.,' ]*\D{0,4}", str(given))
        hint = "; write it with no currency sign or thousands separator" if separated else ""
        return f"expected {expected}, not {described(given)}{hint if isinstance(given, str) else ''}"
    message = detail["msg"].removeprefix("Value error, ").removeprefix("Assertion failed, ")
    return message if kind == "value_error" else message[:1].lower() + message[1:]
