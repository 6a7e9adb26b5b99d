"""The closed list of instructions that a card can end in.

They are matched against a card as `tokens` gives it. In a phrase, a space stands for any gap between two
words, `~` for one with no punctuation, `=>` for one with a colon at most, and SUM for a number.
"""

import re

from boardmath.core.amounts import amount
from boardmath.core.words import bare_words

_SIGN, _CODES = "[$£-¥₠-⃀]", "usd|eur|gbp|chf|kr|zł|rs"
_PIECE = re.compile(
    r"(?P<minus>(?<!\w)[-–]|− ?)?"
    rf"(?P<before>(?:\b(?-i:[A-Z]{{1,2}})(?=\$))?{_SIGN} ?|\b(?:{_CODES}) ?|\bM)?"
    rf"(?P<inner>(?<={_SIGN})[-−–])?"
    r"(?P<digits>\d+(?:[.,'’]\d+| \d{3}(?!\d))*(?:k|m|bn| thousand| million| billion)?)(?!\w)"
    rf"(?P<after> ?{_SIGN}(?! ?\d)| (?:dollars?|pounds?|euros?|bucks|quid|{_CODES})\b)?"
    r"|[^\W_]+(?:['’][^\W_]+)*|[%+×*=&¢]|/(?= ?ho)",
    re.IGNORECASE,
)
_SAID_AS = {
    "%": "percent", "&": "and", "/": "per", "ave": "avenue", "st": "street", "saint": "street", "rd": "road",
    "rr": "railroad", "every": "each", "everybody": "everyone", "prison": "jail", "dont": "do not",
}  # fmt: skip
_COUNTS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
FIGURE = re.compile(rf"(?:[$#]\d+|\b(?:{_COUNTS})(?:\s(?:dollars?|pounds?|euros?))?\b)")
BAD_SUM = "$?"
"""The token for one that is negative, or no whole number."""


def tokens(text: str) -> str:
    """Plain words, parted by a space, by `.` between sentences, or by `:` or `,` within one.

    A number is `$` and its digits if it has a currency, and `#` and its digits if not.
    """
    parts, end = [], 0
    for piece in _PIECE.finditer(text):
        gap, end = text[end : piece.start()], piece.end()
        is_weak = gap.strip() and not (gap == "-" and piece[0][0].isalpha())
        mark = "." if re.search("[.!?…]", gap) else ":" if ":" in gap else "," if is_weak else " "
        parts += [mark, _token(piece)]
    return "".join(parts[1:])


def _token(piece: re.Match[str]) -> str:
    if not piece["digits"]:
        word = "".join(bare_words(piece[0])) or piece[0]
        return _SAID_AS.get(word, word)
    if piece["minus"] or piece["inner"]:
        return BAD_SUM
    try:
        return f"{'$' if piece['before'] or piece['after'] else '#'}{amount(piece['digits'])}"
    except ValueError:
        return BAD_SUM


def number(token: str) -> int:
    word = re.split("[ ,.:]", token)[0]
    if word in ("twice", "double"):
        return 2
    return int(word[1:]) if word[0] in "$#" else _COUNTS.split("|").index(word) + 1


def compiled(*choices: str) -> re.Pattern[str]:
    phrase = re.sub(r"SUM<(\w+)>", r"(?P<\1>SUM)", "|".join(choices)).replace("SUM", FIGURE.pattern)
    return re.compile(phrase.replace(" ", "[ ,.:]").replace("~", " ").replace("=>", "[ :]"))


INCOME = "dividend|prize|refund|rebate|bonus|reward|grant|interest|inheritance|compensation|winnings|wages"
COST = "fines?|fees?|tax|taxes|bills?|premiums?|penalty|tickets?|toll|charges?|costs?|damages?|dues"
# Where a phrase leaves room for a few words of the designer's own, none of these may be among them. Each
# could change who pays, whether, or how often.
_LOADED = (
    "each|all|any|per|apiece|both|if|unless|when|until|or|and|but|then|to|from|by|you|they|them|it|no|not|"
    "none|never|nobody|(?:wo|ca|did|does|could|would|should|is|are|has|have)nt|cannot|may|might|could|would|"
    "should|half|double|twice|triple|times|percent|more|less|again|ever|life|next|other|others|another|"
    r"\w+est|\w+ly|everyones?|someone|anyone|players?|opponents?|rivals?|friends?|guests|neighbou?rs?|person|"
    "people|crowd|owner|winner|loser|leader|banker|table|left|right|"
    "pot|pool|kitty|middle|centre|center|jackpot|free|"
    "turns?|roll|dice|go|jail|spaces?|squares?|cards?|rents?|houses?|hotels?|property|properties|deeds?|"
    f"railroads?|stations?|utility|utilities|pay|pays|collect|receive|get|give|lose|miss|{_COUNTS}"
)


def _own_words(most: int, also_not: str = "") -> str:
    word = rf"(?!(?:{_LOADED}{also_not and '|'}{also_not})\b)[^\W\d]+"
    return rf"{word}(?:~{word}){{0,{most - 1}}}"


_GAIN = _own_words(4, f"{COST}|speeding|parking")
_LOSS = _own_words(4, rf"{INCOME}|refund\w+|cancel\w+|waive\w*|repaid|won|win")
_YOU = "(?:you~(?:must~|have~to~)?)?"
_OFFENCE = _own_words(1, r"your|\w+ed")
_RIVALS = "(?:each~(?:other~)?(?:player|opponent)|all~(?:the~)?(?:other~)?players|everyone(?:~else)?)"
_GAINS = (
    "(?:(?:you~(?:may~|will~)?)?(?:collect|receive|get|win|earn|gain|inherit)|you~find|"
    "you(?:~have|ve)?~(?:won|earned|inherited)|from~(?:the~)?sale~of~\\w+ you~get)"
)
_WINDFALL = f"(?:{_GAIN}~)?(?:{INCOME}|tax~(?:refund|rebate)|consult(?:ancy|ing|ation)~fee)"
_BILL = f"(?:{_LOSS}~)?(?:{COST})"
_PAYEE = (
    "(?:bank|hospital|doctor|dentist|vet|lawyer|plumber|mechanic|garage|school|college|council|court|police|"
    f"charity|taxman|(?:the|your|an?)~{_own_words(2, INCOME + '|rise|raise|visit')})"
)
# Any other plural could mean the other players.
_PAYER = f"(?:(?:the|your|an?)~)?(?:{_own_words(2)}(?<![^s]s)|tenants|customers|clients|parents|insurers)"
_PAYS_YOU = "(?:pays?|gives?|will~pay|must~pay)~you"

MOVE = "(?:advance|go|move|proceed|travel|head|jump)(?:~your)?(?:~token)?"
TRIP = (
    f"(?:{MOVE}(?:~forwards?|~ahead|~back|~directly|~straight)?~to|return~to|"
    "take~a~(?:trip|ride|walk|stroll)~(?:to|on|along))"
)
_NAME = ".{1,250}?"
_PASSING = "(?:if|when|as)~you~pass go"
_COLLECTING = "(?:collect|receive)~(?:your~salary(?:~of)?(?:~SUM)?|SUM(?:~salary)?)"
_SALARY = f"(?P<paid> (?:and )?(?:{_PASSING} {_COLLECTING}|{_COLLECTING}(?: {_PASSING})?))?"
_NOT_PASSING = "(?:do~not~pass|without~passing) go|do~not~collect~(?:SUM|your~salary)"
_NO_SALARY = f"(?P<unpaid>(?: (?:and )?(?:{_NOT_PASSING}))+)?"
_TO_JAIL = f"{_YOU}(?:go|move)(?:~directly|~straight)?~to jail"
_KEEP = "(?:this~card~may~be~kept|keep(?:~this~card|~it)?)~until~(?:needed|you~need~it)(?: or| traded| sold)*"
_UNOWNED = r"(?: if (?:\w+~is~)?unowned you~may~buy~it(?:~from~the~bank)?)?"
_PAY_OWNER = "pay~(?:the~)?(?:owner~)?(?:a~total~)?(?:of~)?"
_OWNED = " (?:and |if (?:it~is~)?owned )?"
_SPACES = "SUM<steps>~(?:spaces?|squares?|places?|steps?)"
_EACH_HOUSE = "(?:pay=>)?SUM<per_{0}>~(?:for~each|per|each|a)~{0}(?:~you~own)?"
_HOUSE_EACH = "(?:for~each|per)~{0}(?:~you~own)? (?:pay=>)?SUM<per_{0}>"

_PHRASES = [
    ("go_to_jail", f"{_TO_JAIL}(?: {_TO_JAIL})*{_NO_SALARY}"),
    ("jail_free", f"(?:{_KEEP} )?(?:you~)?get~out~of~jail (?:for~)?free(?:~card)?(?: {_KEEP})?"),
    ("miss_turn", f"{_YOU}(?:miss|skip|lose)~(?:a|one|#1|your|(?:your~|the~)?next)~(?:turn|go)"),
    ("roll_again", "(?:you~(?:may~)?)?(?:(?:roll|throw)(?:~the~dic?e)?~again|"
                   "(?:take|have|get)~(?:another|an~extra)~(?:turn|roll|throw))"),
    ("advance_to_nearest",
        rf"{MOVE}~to~(?:the~)?(?:nearest|next)~(?P<kind>utility|railroad|railway|(?:train~)?station){_UNOWNED}"
        rf"(?:{_OWNED}(?:throw|roll)~(?:the~)?dice and~{_PAY_OWNER}SUM<dice_multiplier>(?:,ten,|~)times~"
        r"(?:the~|your~)?(?:amount~(?:thrown|rolled)|roll|throw))?"
        rf"(?:{_OWNED}{_PAY_OWNER}(?P<rent_multiplier>twice|double|SUM~times)(?:~the)?(?:~usual)?~rent(?:al)?"
        rf"(?:~to~which~(?:he|she|he she|they)~(?:is|are)~(?:otherwise~)?entitled)?)?{_UNOWNED}{_SALARY}"),
    ("back", f"{_YOU}{MOVE}~back(?:wards?)?~{_SPACES}{_NO_SALARY}"),
    ("back", f"{_YOU}{MOVE}~{_SPACES}~back(?:wards?)?{_NO_SALARY}"),
    ("move", f"{_YOU}{MOVE}(?:~forwards?|~ahead)?~{_SPACES}(?:~forwards?|~ahead)?{_SALARY}"),
    ("advance", f"{_YOU}(?P<how>{TRIP}) (?P<to>{_NAME})(?: {MOVE}~to (?P<again>{_NAME}))?"
                f"{_NO_SALARY}{_SALARY}"),
    *(
        ("repairs", f"{_YOU}{form.format(first)} (?:and~)?{form.format(second)}")
        for form in (_EACH_HOUSE, _HOUSE_EACH)
        for first, second in (("house", "hotel"), ("hotel", "house"))
    ),
    ("pay_or_draw", f"{_YOU}pay~(?:a~)?(?:fine~of~)?SUM<amount>(?:~fine)? or (?:take|draw) (?P<deck>{_NAME})"
                    "(?P<choice> players~draw)?"),
    ("pay_each_player", f"{_YOU}(?:pay|give)~{_RIVALS}=>SUM<amount>"),
    ("pay_each_player", f"{_YOU}(?:pay|give)=>SUM<amount>~to~{_RIVALS}"),
    ("collect_from_each_player", f"{_GAINS}=>SUM<amount>~from~{_RIVALS}(?:~for~{_own_words(4)})?"),
    ("collect_from_each_player", f"{_RIVALS}~{_PAYS_YOU}=>SUM<amount>"),
    ("collect", f"{_GAINS}(?:~{_WINDFALL}(?:~of)?)?=>SUM<amount>(?:~from~{_PAYER})?"),
    ("collect", f"{_GAINS}=>SUM<amount>~(?:in~)?{_WINDFALL}"),
    # One can get $15 for littering.
    ("collect", f"(?!(?:you~)?get.*~for~(?!your~)){_GAINS}=>SUM<amount>~(?:for|at|in~(?:a|the))~{_GAIN}"),
    ("collect", rf"receive~(?:for~|interest~on~(?:#\d+~percent~)?){_GAIN} SUM<amount>"),
    ("collect", f"{_PAYER}~{_PAYS_YOU}(?:~{_WINDFALL}(?:~of)?)?=>SUM<amount>"),
    ("collect", "nothing~happens|no~effect"),
    ("pay", f"{_YOU}pay~(?:{_BILL}(?:~of)?|{_PAYEE})=>SUM<amount>"),
    ("pay", f"(?:{_YOU}(?:pay(?:~an?)?|lose)|(?:you~are~)?fined)=>SUM<amount>(?:~(?:in~)?{_BILL})?"
            f"(?:~to~{_PAYEE})?(?:~for~{_LOSS})?"),
    ("pay", f"(?:(?:{_OFFENCE}|drunk~in~charge)~)?fine(?:~of)?=>SUM<amount>"),
]  # fmt: skip
PHRASES = [(action, compiled(phrase)) for action, phrase in _PHRASES]

# The printed cards part their lines with no punctuation.
STARTS = compiled(
    r"^|[.,:]|\b(?:and|so)~|\bbut~(?=you~)|"
    r"(?:matures|favou?r|refund|contest|competition|birthday|opera~\w+)~"
    r"(?=collect|receive)|(?:doctors~fees?|of~the~board)~(?=pay)|(?:repairs|property|houses)~(?=[$#]|for~each)"
)
"""What can stand just before an instruction. Anywhere else, `pay` may be a noun, or someone else's verb."""
