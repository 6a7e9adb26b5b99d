"""Finding configs and turning them into checked models."""

from pathlib import Path
from typing import Any

import yaml

from boardmath import bundled
from boardmath.config import Config
from boardmath.errors import InputError
from boardmath.games import CONFIG_TYPES


def load_config(path: Path) -> Config:
    """One file's config. Raises InputError, listing every problem, if it has an error."""
    data = _merged(path)
    model = CONFIG_TYPES[data["type"]].model
    for key in model.references.keys() & data.keys():
        data[key] = load_config(_find(data[key], path))
    config = model.model_validate(data | {"name": path.stem})
    if errors := [problem for problem in config.problems() if problem.severity == "error"]:
        raise InputError("\n".join(f"{path}: {error.place}: {error.message}" for error in errors))
    return config


def load_builtin(name: str) -> Config:
    return load_config(next(bundled.CONFIGS.rglob(f"{name}.yaml")))


def config_files(folder: Path | None) -> list[Path]:
    """The files that a build takes: those under `folder`, or else the built-in ones and `./configs`."""
    folders = [folder] if folder else [bundled.CONFIGS, Path("configs")]
    return list({path.stem: path for each in folders for path in sorted(each.rglob("*.yaml"))}.values())


def load_all(folder: Path | None) -> list[Config]:
    """Every config of a build, in order of name."""
    return sorted((load_config(path) for path in config_files(folder)), key=lambda config: config.name)


def _find(name: str, beside: Path) -> Path:
    local = beside.with_name(f"{name}.yaml")
    return local if local.exists() and local != beside else next(bundled.CONFIGS.rglob(f"{name}.yaml"))


def _merged(path: Path) -> dict[str, Any]:
    data: dict[str, Any] = yaml.safe_load(path.read_text(encoding="utf-8"))
    return _merge(_merged(_find(data.pop("extends"), path)), data) if "extends" in data else data


def _merge(base: Any, over: Any) -> Any:
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merge(base.get(key), value) for key, value in over.items()}
    return over
