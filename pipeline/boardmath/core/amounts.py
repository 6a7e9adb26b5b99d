"""Sums of money as people write them: `1500`, `$1,500`, `1.500 €`, `1.5K`."""

import re
import unicodedata
from decimal import Decimal

from boardmath.core.words import quoted

_CODES = "usd eur euro euros gbp chf cad aud jpy inr brl pln sek nok dkk dollar dollars pounds"

_SIGN = r"(?:[a-z]{1,2}(?=\$))?[$¢-¥₠-⃀]|" + "|".join(sorted(_CODES.split(), key=len, reverse=True))
_SIGN += r"|kr\.?|zł|kč|fr\.?|rs\.?|dm|ft|円|元"
_UNITS = {
    word: 10**power
    for power, words in {
        3: "k thousand tsd",
        6: "m mm mn mln mio mill million millions millionen millones",
        9: "b bn billion mrd",
    }.items()
    for word in words.split()
}
# A leading M is Monopoly's own sign, and a trailing one means millions.
_MONEY = re.compile(
    rf"(?P<minus>-?) ?(?P<before>{_SIGN}|m|₥)? ?(?P<digits>.*?) ?"
    rf"(?:(?P<unit>{'|'.join(_UNITS)})\.? ?)?(?P<after>{_SIGN})?",
    re.IGNORECASE | re.DOTALL,
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,. '’_])(?:\d\d\1)*\d{3}(?:\1\d{3})*)(?:(?!\1)[.,](\d+))?")
_PLAIN = re.compile(r"(?:\d+|(?=\.\d))(?:[.,](\d*))?(?:[eE][-+]?\d\d?)?")


def parts_of(text: str) -> dict[str, str]:
    """The `minus`, the currency `before` or `after`, the `digits` and the `unit`. Each may be empty."""
    parts = _MONEY.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").strip())
    assert parts  # anything can be the digits
    return parts.groupdict("")


def amount(text: str) -> int:
    """Money is whole, so `1.500` and `1,500` are both 1500. Raises ValueError with the cause."""
    parts = parts_of(text)
    digits = re.sub(r"^[-+]|[.,][-–]+$", "", parts["digits"])
    unit = _UNITS.get(parts["unit"].casefold(), 1)
    grouped, plain = _GROUPED.fullmatch(digits), _PLAIN.fullmatch(digits)
    if not (grouped or plain):
        raise ValueError(f"expected a number, not {quoted(text)}")
    if unit == 1:
        is_unclear = plain and not grouped and re.fullmatch(r"[1-9]\d*[.,]\d{3}", digits)
    else:
        # 1.275M has decimals and 1,275K has thousands, but 1,275M is either.
        is_unclear = grouped and plain and "," in digits and unit > 1000
        grouped = None if plain and "." in digits else grouped
    if is_unclear:
        raise ValueError(f"{quoted(text)} may have decimals or a thousands separator; write digits only")
    number = Decimal((digits.replace(grouped[1], "") if grouped else digits).replace(",", ".")) * unit
    if len(digits) > 25 or number != number.to_integral_value():
        raise ValueError(f"expected a whole number, not {quoted(text)}")
    return -int(number) if parts["minus"] or parts["digits"].startswith("-") else int(number)
