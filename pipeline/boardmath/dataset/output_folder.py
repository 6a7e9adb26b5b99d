"""What is where in an output folder."""

from dataclasses import dataclass
from pathlib import Path

DEFAULT_OUT = Path("data")


@dataclass(frozen=True)
class OutputFolder:
    root: Path

    @property
    def database(self) -> Path:
        return self.root / "boardmath.duckdb"

    @property
    def parquet(self) -> Path:
        return self.root / "parquet"

    @property
    def site(self) -> Path:
        return self.root / "site"

    @property
    def work(self) -> Path:
        """The build's own folder: the lock, the cache and staged tables. It is safe to delete."""
        return self.root / ".boardmath"

    @property
    def receipt(self) -> Path:
        """The database's hash as it was published, to tell whether anyone has changed it."""
        return self.work / "database.json"
