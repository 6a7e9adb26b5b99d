"""`make lint` checks what `inputs` imports. This checks what it says."""

import re

from boardmath.core.bundled import PACKAGE
from boardmath.games import CONFIG_TYPES, GAMES
from boardmath.inputs.folders import builtins
from boardmath.inputs.sheets.sheet_type import FileType, types_of


def test_inputs_names_no_game_and_none_of_their_configs_or_sheet_keys():
    names = {package.partition(".")[0] for package in GAMES} | {*CONFIG_TYPES, *builtins()}
    keys = {f'"{kind.key}"' for kind in types_of(FileType, CONFIG_TYPES)}
    known = re.compile("|".join([*keys, *(rf"\b{re.escape(name)}\b" for name in names)]), re.IGNORECASE)
    for path in (PACKAGE / "inputs").rglob("*.py"):
        assert not known.findall(path.read_text(encoding="utf-8")), path
