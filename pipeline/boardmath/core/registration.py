"""What a game registers: its types of config, its recipes, its views and what `analyze` prints."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from boardmath.core.config import Config, Place, Problem

if TYPE_CHECKING:  # checking a board needs no polars, which is slow to load
    from boardmath.core.recipe import Recipe, Summary
    from boardmath.core.table import View


@dataclass(frozen=True)
class ConfigType:
    model: type[Config]
    problems: Callable[[Any], Iterable[Problem]]
    """Every mistake that the fields' types can't catch. A config with an error is never computed."""
    set_aside: Callable[[dict[str, Any], Place], None] | None = None
    """Takes the part with a bad value out of a config's keys, so that the rest can still be checked."""
    foreign: Callable[[Mapping[str, Any]], dict[str, Any] | None] | None = None
    """Turns what another program saved into this type's keys, or gives None if it isn't that program's.
    A ValueError says what is wrong with one that is."""

    @property
    def name(self) -> str:
        """The value of `type` in its files."""
        return str(self.model.model_fields["type"].default)

    def starter(self) -> str:
        """The commented example that lies beside the model."""
        folder = files(self.model.__module__.rpartition(".")[0])
        return (folder / f"{self.name}.yaml").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Supplement:
    """Slow sections that follow another registration's summary. They are computed only if wanted."""

    sections: Callable[[Any], Sequence[str]]
    """Their names, for a config."""
    summary: "Summary"


@dataclass(frozen=True)
class Game:
    config_types: Sequence[ConfigType] = ()
    recipes: Sequence["Recipe"] = ()
    views: Sequence["View"] = ()
    summaries: Mapping[type[Config], "Summary"] = field(default_factory=dict)
    """What `analyze` prints for a type of config, from this registration's own tables."""
    supplements: Mapping[type[Config], Supplement] = field(default_factory=dict)
