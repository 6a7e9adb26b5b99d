"""The words that any sheet may use, in English, German, French, Spanish, Italian, Dutch and Portuguese.

Words are compared folded: in lower case, with no accents, spaces or punctuation.
"""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalnum())


def words_in(text: str) -> list[str]:
    """The folded words of "LightBlue", "light_blue" or "Light Blue"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", text))
    return [folded(word) for word in re.findall(r"[^\W_]+", spaced)]


def meanings(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, spellings in words.items() for word in spellings.split()}


COMMON_HEADINGS = meanings(
    name="name names title label nom nombre nome naam bezeichnung titel libelle",
    cost="price prices cost costs preis kosten prix cout precio coste costo prezzo prijs preco custo",
    amount="amount fee betrag montant importe importo bedrag",
    filler="with w per of the a an if for to in each board required mit pro je einem avec de d du des ",
)

TOTALS = meanings(total="total totals grandtotal subtotal sum average summe gesamt totale totaal")


def is_switched_off(title: str) -> bool:
    """A `#` at the start of a column's heading or a worksheet's title keeps it from being read."""
    return title.startswith("#")


def columns_in(header: list[str], roles: dict[str, str]) -> dict[str, int]:
    """The first column under each role's heading. `roles` is from `meanings`."""
    headings = reversed([(i, folded(cell)) for i, cell in enumerate(header) if not is_switched_off(cell)])
    return {roles[heading]: i for i, heading in headings if heading in roles}
