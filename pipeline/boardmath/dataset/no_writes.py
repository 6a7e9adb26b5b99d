"""Keeps a user's SQL from writing files. DuckDB's own switch for that would stop it reading them too.

It guards against mistakes, and is no sandbox. It goes by DuckDB's tokens, as its statement types are too
coarse: COPY is both TO and FROM, LOAD is INSTALL too, a log file is a SET or a CALL, a SELECT can hold a
COPY, and UPDATE EXTENSIONS has no type. Nor does `extract_statements` in 1.4 keep the text of a PIVOT.
"""

import re
from itertools import pairwise

import duckdb

from boardmath.errors import InputError

_WORD = re.compile(rb'"[^"]*"|\w+|.', re.DOTALL)
_LOGS = {"enable_logging", "http_logging_output", "log_query_path", "profile_output", "profiling_output"}
_PHRASES = {("export", "database"), ("persistent", "secret"), ("update", "extensions")}


def without_writes(sql: str) -> str:
    """The same statements, with every ATTACH read-only. Raises InputError if one would write a file."""
    text = sql.encode()  # DuckDB counts in bytes
    statements: list[dict[int, str]] = [{}]
    for place, kind in duckdb.tokenize(sql):
        if kind != duckdb.token_type.comment and (word := _WORD.match(text, place)):
            statements[-1][place] = word[0].decode(errors="replace").lower()
            if word[0] == b";":
                statements.append({})
    for statement in reversed(statements):
        words = list(statement.values())
        if writer := _writer_in(words):
            raise InputError(
                f"`boardmath sql` is read-only, and {writer.upper()} writes files. "
                "To save a result, add: --format csv > FILE"
            )
        if words[:1] == ["attach"] and "read_only" not in words:
            place, mark = next(((p, w) for p, w in statement.items() if w in ("(", ";")), (len(text), ";"))
            place, option = (place + 1, b"READ_ONLY, ") if mark == "(" else (place, b"\n(READ_ONLY)")
            text = text[:place] + option + text[place:]
    return text.decode()


def _writer_in(words: list[str]) -> str | None:
    pairs = list(pairwise(["", *words]))
    for index, (before, word) in enumerate(pairs):
        if word == "copy" and any(b == "to" and a != "similar" for a, b in pairs[index:]):
            return "copy … to"
        if word.strip('"') in _LOGS or (word == "install" and before in ("", "force")):
            return word
        if (before, word) in _PHRASES:
            return f"{before} {word}"
        if word in ("attach", "install") and words[0] in ("explain", "prepare"):
            return word
        if words[0] == "attach" and (
            word in ("read_write", "readwrite")
            or (before in ("read_only", "readonly") and word not in (",", ")", "true"))
        ):
            return "attach without read_only"
    return None
