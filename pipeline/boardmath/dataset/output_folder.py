"""What is where in an output folder."""

from pathlib import Path

DEFAULT_OUT = Path("data")


class OutputFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.database, self.parquet, self.site = root / "boardmath.duckdb", root / "parquet", root / "site"
        self.work = root / ".boardmath"
        """The build's own folder: the lock, the cache and staged tables. It is safe to delete."""
        self.receipt = self.work / "database.json"
        """The database's hash as it was published, to tell whether anyone has changed it."""
