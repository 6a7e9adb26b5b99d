"""Writing a new config from its type's commented starter."""

import re
from collections.abc import Mapping
from pathlib import Path

from boardmath.core.registration import ConfigType
from boardmath.core.words import listed, quoted, suggestion
from boardmath.errors import InputError
from boardmath.inputs import folders
from boardmath.inputs.schema import schema_file, schema_text

# What every file system allows, and a build doesn't pass over as hidden.
_FILE_NAME = re.compile(r'(?![.~# ])[^<>:"/\\|?*]{1,100}(?<![. ])')


def write_starter(types: Mapping[str, ConfigType], kind: str, name: str, folder: Path) -> Path:
    """Writes folder/NAME.yaml, and the schema that it points editors to. No config is ever overwritten."""
    if kind not in types:
        known = listed(sorted(types), most=30)
        raise InputError(
            f"there is no config type {quoted(kind)}{suggestion(kind, types)}\nThe types are {known}."
        )
    name = re.sub(r"\.ya?ml$", "", name)
    if not (_FILE_NAME.fullmatch(name) and name.isprintable()):
        raise InputError(f"{name!r} can't name a config: use a plain file name, and --configs for the folder")
    path = folder / f"{name}.yaml"
    # The folder is hidden, so that a build passes over it; the link is relative, so that it can be shared.
    schema = Path(".schemas", schema_file(types[kind]).name)
    starter = types[kind].starter()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for other in folders.files_under(folder):
            if folders.name_of(other).casefold() == name.casefold():
                raise InputError(f"{other} already exists; choose another name")
        (folder / schema.parent).mkdir(exist_ok=True)
        (folder / schema).write_text(schema_text(types[kind]), encoding="utf-8")
        with path.open("x", encoding="utf-8") as file:
            file.write(f"# yaml-language-server: $schema={schema.as_posix()}\n{starter}")
    except OSError as error:
        raise InputError(f"can't write {error.filename or path}: {error.strerror}") from None
    return path
