"""JSON Schemas for editors, made from the config models.

`python -m boardmath.inputs.schema` rewrites the copies in the package.
"""

import json
from importlib import import_module
from pathlib import Path
from typing import Any

from boardmath.core.config import FORMAT_VERSION, type_names
from boardmath.core.registration import ConfigType
from boardmath.inputs.sheets.sheet_type import FileType

SCHEMAS = Path(__file__).with_name("schemas")

Schema = dict[str, Any]

# Pydantic leaves a bound under its own name when it is set on top of a validator.
_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}
_FILE_KEYS = {
    "$schema": {"type": "string", "description": "This schema, for editors."},
    "format_version": {
        "type": "integer",
        "minimum": 1,
        "maximum": FORMAT_VERSION,
        "description": "The version of the config format that the file is written for.",
    },
    "extends": {
        "type": "string",
        "description": "A config in the same folder, or a built-in one, to start from. "
        "Mappings merge key by key; lists are replaced.",
    },
}


def schema_file(kind: ConfigType) -> Path:
    return SCHEMAS / f"{kind.name}.schema.json"


def schema_text(kind: ConfigType) -> str:
    return json.dumps(schema_of(kind), indent=2, ensure_ascii=False) + "\n"


def record_schema_text(schema: Schema) -> str:
    whole = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | _tidied(schema)
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def schema_of(kind: ConfigType) -> Schema:
    model = kind.model
    schema = _tidied(model.model_json_schema())
    definitions, keys = schema.pop("$defs", {}), schema["properties"]
    for key, wanted in model.references.items():
        about = f"The name of a {type_names(wanted)} in the same folder, or a built-in one."
        keys[key] = {"type": "string", "description": about}
    if isinstance(kind, FileType):
        sheet = {"type": "string", "description": "A CSV or TSV file, or a workbook."}
        keys[kind.key] = {"anyOf": [keys[kind.key], sheet]}
        keys["encoding"] = {"type": "string", "description": "The sheet's, if it isn't Unicode: cp1250, say."}
    for each in keys.values():
        _allow_parts(each, definitions)
    required = ["type", *schema.pop("required", [])]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": f"boardmath {kind.name}",
        "properties": keys | _FILE_KEYS,
        "if": {"required": ["extends"]},
        "else": {"required": required},
        "$defs": {name: definitions[name] for name in sorted(_used(keys, definitions))},
    }


def _tidied(part: Any) -> Any:
    """Pydantic gives every key a title, and doesn't show that a number is read as text."""
    if isinstance(part, list):
        return [_tidied(each) for each in part]
    if not isinstance(part, dict):
        return part
    tidy: Schema = {}
    for key, value in part.items():
        if key in ("properties", "$defs"):
            tidy[key] = {name: _tidied(each) for name, each in value.items()}
        elif key not in ("title", "discriminator"):
            tidy[_BOUNDS.get(key) or key] = value if key == "default" else _tidied(value)
    if tidy.get("type") == "string" and not tidy.keys() & {"const", "enum", "pattern"}:
        tidy["type"] = ["string", "number"]
    return tidy


def _allow_parts(part: Any, definitions: Schema) -> None:
    """Drops `required` from the mappings that `extends` merges, as a file may give only some keys."""
    if not isinstance(part, dict):
        return
    if "$ref" in part:
        part = definitions[part["$ref"].rpartition("/")[2]]
    part.pop("required", None)
    inner = [*part.get("properties", {}).values(), *part.get("anyOf", []), part.get("additionalProperties")]
    for each in inner:
        _allow_parts(each, definitions)


def _used(keys: Schema, definitions: Schema) -> set[str]:
    """Pydantic also defines all the parts of the configs that this one only names."""
    used: set[str] = set()
    text = json.dumps(keys)
    while new := {name for name in definitions.keys() - used if f'"#/$defs/{name}"' in text}:
        used |= new
        text = json.dumps([definitions[name] for name in new])
    return used


def main() -> None:
    # The one import that goes against the layers: this command was released under this name.
    from boardmath.games import CONFIG_TYPES, PLAYED

    for kind in CONFIG_TYPES.values():
        schema_file(kind).write_text(schema_text(kind), encoding="utf-8", newline="\n")
        print(schema_file(kind))
    for name in PLAYED:
        game = import_module(f"boardmath.{name}.play").GAME
        file = SCHEMAS / f"{game.record_type}.schema.json"
        file.write_text(record_schema_text(game.record_schema()), encoding="utf-8", newline="\n")
        print(file)


if __name__ == "__main__":
    main()
