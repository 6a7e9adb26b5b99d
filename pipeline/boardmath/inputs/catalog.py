"""Finding configs and turning them into checked models: what the rest of the package calls."""

import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from boardmath.core import bundled
from boardmath.core.config import Config
from boardmath.core.registration import ConfigType
from boardmath.core.source_hash import hash_of, package_hash
from boardmath.core.words import quoted, suggestion
from boardmath.errors import InputError
from boardmath.inputs import folders
from boardmath.inputs.findings import Finding, Findings, Spot, UnreadableError, has_error, report, shown_path
from boardmath.inputs.links import configs_among, with_dependencies
from boardmath.inputs.loader import Loaded, Loader

Notify = Callable[[str], None]
USER_CONFIGS = Path("configs")


@dataclass(frozen=True)
class Survey:
    """All the files of a build as they were read, with or without mistakes."""

    state: str
    """As `Catalog.state` gave it just before, so that an edit made meanwhile is still noticed."""
    loaded: list[Loaded]

    @property
    def configs(self) -> list[Config]:
        return sorted((each.config for each in self.loaded if each.config), key=lambda config: config.name)

    def findings(self, types: Collection[str] | None = None) -> list[Finding]:
        """A file whose type can't be read may be of any."""
        concerned = (each for each in self.loaded if types is None or each.type in (None, *types))
        return [finding for each in concerned for finding in each.findings]

    def mistakes(self, types: Collection[str] | None = None) -> str:
        """A line for each error in the configs of some types, or of all."""
        return "\n".join(report(each for each in self.findings(types) if each.severity == "error"))

    def tell(self, notify: Notify | None) -> "Survey":
        """Raises one InputError for all the problems of all the files, if any is an error."""
        _tell(self.findings(), notify)
        return self


@dataclass(frozen=True)
class Catalog:
    types: Mapping[str, ConfigType]

    def load(self, path: Path | str, notify: Notify | None = None) -> Config:
        """The config in a file, or the built-in one of that name.

        Raises InputError, listing every problem, if it has an error. Otherwise each warning and notice is
        passed to `notify`, or printed to standard error.
        """
        return _told(Loader(self.types).load(self.file_for(Path(path))), notify)

    def load_values(self, given: object) -> Config:
        """The same for a dict, an array or a data frame."""
        return _told(Loader(self.types).load_values(given), None)

    def builtin(self, name: str) -> Config:
        known = folders.builtins()
        if name not in known:
            raise InputError(f"there is no built-in config {quoted(name)}{suggestion(name, known)}")
        return self.load(known[name], notify=lambda message: None)

    def survey(self, folder: Path | None) -> Survey:
        """Reads a build's configs: those under `folder`, or the built-in ones and `./configs`."""
        state = self.state(folder)
        try:
            paths = self._build_configs(folder)
        except UnreadableError as error:
            return Survey(state, [Loaded(None, [error.finding])])
        findings = _duplicate_names(paths)
        if folder and not paths:
            findings.tell(Spot(folder), "there are no configs in this folder", "notice")
        return Survey(state, [Loaded(None, findings), *map(Loader(self.types).load, paths)])

    def state(self, folder: Path | None) -> str:
        """Changes whenever a build's configs may have. Cheap enough to poll."""
        seen = [(folders.entry(file), folders.version(file)) for file in self.files(folder)]
        return hash_of(package_hash(), seen)

    def files(self, folder: Path | None) -> list[Path]:
        """Every file that a build depends on."""
        try:
            return with_dependencies(self._build_configs(folder), self.types)
        except UnreadableError:
            return []

    def check(self, arguments: Iterable[Path]) -> tuple[int, list[Finding]]:
        """How many configs these files and folders hold, and everything that is wrong with them."""
        findings, paths = Findings(), []
        for each in arguments:
            with findings.noting():
                paths += self._configs_under(each) if folders.is_folder(each) else [self.file_for(each)]
        paths = configs_among(list({folders.entry(path): path for path in paths}.values()), self.types)
        loader = Loader(self.types)
        findings += [finding for path in paths for finding in loader.load(path).findings]
        return len(paths), [*findings, *_duplicate_names(paths)]

    def file_for(self, argument: Path) -> Path:
        """What a FILE argument means: that file, or else the config of that name that a build would take."""
        if folders.is_present(argument) and not folders.is_folder(argument):
            return argument
        known = folders.builtins()
        if folders.is_folder(USER_CONFIGS):
            known |= {folders.name_of(path): path for path in self._configs_under(USER_CONFIGS)}
        if str(argument) in known:
            return known[str(argument)]
        if folders.is_folder(argument):
            raise UnreadableError(Spot(argument), "this is a folder; name one config file")
        beside = folders.files_in(argument.parent) if folders.is_folder(argument.parent) else []
        hint = suggestion(argument.name, [*(path.name for path in beside), *known])
        raise UnreadableError(Spot(argument), f"there is no such file or built-in config{hint}")

    def _configs_under(self, folder: Path) -> list[Path]:
        if not folders.is_folder(folder):
            cause = (
                "this is a file, not a folder" if folders.is_present(folder) else "there is no such folder"
            )
            raise UnreadableError(Spot(folder), f"{cause} of configs")
        return configs_among(folders.files_under(folder), self.types)

    def _build_configs(self, folder: Path | None) -> list[Path]:
        if folder is not None:
            return self._configs_under(folder)
        paths = self._configs_under(bundled.CONFIGS)
        if folders.is_folder(USER_CONFIGS) and not USER_CONFIGS.samefile(bundled.CONFIGS):
            own = self._configs_under(USER_CONFIGS)
            replaced = {folders.name_of(path) for path in own}
            paths = [*(path for path in paths if folders.name_of(path) not in replaced), *own]
        return paths


def _duplicate_names(paths: list[Path]) -> Findings:
    findings = Findings()
    first: dict[str, Path] = {}
    for path in paths:
        # Names become file names, which must differ by more than case on Windows and macOS.
        other = first.setdefault(folders.name_of(path).casefold(), path)
        if other != path:
            message = f"duplicate config name {quoted(folders.name_of(path))}: {shown_path(other)} has it too"
            findings.tell(Spot(path), f"{message}; rename one of them")
    return findings


def _told(loaded: Loaded, notify: Notify | None) -> Config:
    _tell(loaded.findings, notify)
    assert loaded.config is not None
    return loaded.config


def _tell(findings: Iterable[Finding], notify: Notify | None) -> None:
    findings = [finding for finding in findings if finding.severity != "reading"]
    if has_error(findings):
        raise InputError("\n".join(report(findings)))
    for line in report(findings):
        if notify:
            notify(line)
        else:
            print(line, file=sys.stderr)
