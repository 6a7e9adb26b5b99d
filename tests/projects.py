"""A small folder of configs with its output folder, for tests of the pipeline."""

# ruff: noqa: E501

import shutil
import subprocess
import sys
import tarfile
from contextlib import contextmanager

from boardmath.core.workers import IN_PROCESS
from boardmath.dataset.output_folder import OutputFolder

CONFIGS = {
    "village": """\
type: monopoly-board
title: Village
currency: "$"
dice: [3, 3]
balance: {games: 0}
squares:
  - {name: Go, kind: go}
  - {name: Mill Lane, kind: street, group: brown, price: 60, house_cost: 50, rents: [2, 10, 30, 90, 160, 250]}
  - {name: Well Walk, kind: street, group: brown, price: 60, house_cost: 50, rents: [4, 20, 60, 180, 320, 450]}
  - {name: Jail, kind: jail}
  - {name: Halt, kind: railroad, price: 200, rents: [25]}
  - {name: High Street, kind: street, group: red, price: 90, house_cost: 100, rents: [9, 45, 130, 350, 440, 520]}
  - {name: Go To Jail, kind: go_to_jail}
  - {name: The Green, kind: street, group: red, price: 99, house_cost: 100, rents: [12, 60, 180, 500, 700, 900]}
""",
    "town": "type: monopoly-board\nextends: village\ntitle: Town\ndice: [4, 4]\n",
    "fines": "type: monopoly-sweep\nboard: village\nvary:\n  rules.jail_turns: [1, 2, 3]\n",
    "pocket": "type: coins\ncoins: [1, 2, 5]\nup_to: 20\n",
}  # fmt: skip

_CLIENT = """
import sys, duckdb
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "read")
print("connected", flush=True)
for line in sys.stdin:
    print(connection.execute(line).fetchall(), flush=True)
"""


@contextmanager
def sql_client(database, mode):
    """Another process with the database open. Gives a function that runs a statement in it, or None if locked out."""
    command = [sys.executable, "-c", _CLIENT, str(database), mode]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as client:

        def ask(statement):
            print(statement, file=client.stdin, flush=True)
            answer = client.stdout.readline().strip()
            assert answer, f"{statement} failed"
            return answer

        ask.kill = client.kill
        yield ask if client.stdout.readline() else None


def unpack(archive, folder):
    with tarfile.open(archive) as packed:
        packed.extraction_filter = getattr(tarfile, "data_filter", None)  # new in Python 3.11.4
        packed.extractall(folder)
    return folder


class Project:
    def __init__(self, root):
        self.root = root
        self.configs = root / "configs"
        self.out = OutputFolder(root / "out")
        self.notices = []

    @classmethod
    def create(cls, root, configs=None):
        project = cls(root)
        project.configs.mkdir(parents=True)
        for name, text in (CONFIGS if configs is None else configs).items():
            project.write(name, text)
        return project

    def copy_to(self, root):
        shutil.copytree(self.root, root, symlinks=True)
        return Project(root)

    def write(self, name, text):
        (self.configs / f"{name}.yaml").write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.configs / f"{name}.yaml").read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    @contextmanager
    def building(self, workers=IN_PROCESS):
        from boardmath.dataset.build import open_build
        from boardmath.games import CATALOG

        configs = CATALOG.survey(self.configs).tell(None).configs
        with open_build(configs, self.out, self.notices.append, workers) as build:
            yield build

    def publish(self, workers=IN_PROCESS):
        """Builds without Dagster, which is quicker, and returns the names of the configs computed."""
        from boardmath.dataset.publishing import publish

        with self.building(workers) as build:
            publish(build)
        return {job.config_name for job in build.cache.computed}

    @property
    def arguments(self):
        return ["--configs", self.configs, "--out", self.out.root]

    def sql(self, query):
        from boardmath.dataset.reading import open_dataset

        with open_dataset(self.out.database) as connection:
            return connection.execute(query).fetchall()

    def published(self):
        """The hash of every file that users see in the output folder."""
        from boardmath.core.files import sha256

        files = [self.out.database, *self.out.parquet.rglob("*"), *self.out.site.rglob("*")]
        return {file.relative_to(self.out.root).as_posix(): sha256(file) for file in files if file.is_file()}

    def tables(self):
        return {name: digest for name, digest in self.published().items() if name.startswith("parquet/")}
