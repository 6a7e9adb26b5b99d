"""How large a file may be. Each limit is tested before the memory that it guards is spent."""

from typing import NamedTuple


class Extent(NamedTuple):
    rows: int
    columns: int


MAX_FILE_BYTES = 5_000_000
MAX_DEPTH = 30
"""Lists and mappings inside one another."""
MAX_VALUES = 300_000
"""Values in a YAML or JSON file, counting each alias as what it stands for."""
MAX_CHAIN = 30
"""Configs that extend or name one another in a row."""
MAX_UNZIPPED_BYTES = 20_000_000
MAX_XML_TAGS = 600_000
"""In a workbook. A filled cell takes about four."""
MAX_WORKSHEETS = 50
MAX_ROWS = 5_000
MAX_COLUMNS = 200
SHEET, BARE_SHEET = Extent(MAX_ROWS, MAX_COLUMNS), Extent(100_100, 1_010)
"""The second is for a sheet that is known by its shape, as text."""
HEADER_WITHIN = 40
"""Filled rows."""
MAX_CELL_CHARACTERS = 5_000
MAX_EXPLAINED = 2_000
"""Mistakes of shape that are looked into, for one file."""
MAX_LISTED = 200
"""Problems listed for one file."""
