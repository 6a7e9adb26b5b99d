"""A card's story is ignored, unless it has a sum, an instruction or a condition of its own.

The patterns are written as those of `phrases` are.
"""

from collections.abc import Callable

from boardmath.monopoly.board.cards.phrases import INCOME, MOVE, TRIP, compiled

_CLAUSE = r"(?:^|[.,:]|\b(?:and|then|now|must)~)"
_ORDER = (
    "(?:pay|collect|receive|give|lose|take|return|sell|buy|build|mortgage|steal|choose|pick|swap|trade|move|"
    "send|advance|go|roll|throw|draw|remove|demolish|put|place|keep|double|halve|discard|wait|stay|get|hand)"
)
_PIECE = (
    "(?:players?|opponents?|turns?|dice|die|doubles|houses?|hotels?|property|properties|deeds?|rents?|"
    r"tokens?|spaces?|squares?|cash|salary|jackpot|jail|railroads?|utility|utilities|percent|go)\b"
)
_PLAYERS = r"\b(?:each|all|other|any|another|next|the|\w+est)~(?:players?|opponents?)\b"
_ERRANDS = "school|work|bed|hospital|college|university|church|court|market|town|sea|lunch|dinner"
_NOT_A_THING = "in|on|at|to|from|for|and|each|per|as|of|back|more|coins?|credits?|gold|points?|cash"

_SUM = compiled(
    r"\$|\b(?:dollars|euros|bucks|quid)\b|(?:hundred|thousand|ty|ten|five)~pounds\b",
    # A bare number is one too, unless it counts something, is an age or a year, or numbers the card.
    rf"(?<!turn~)(?!^|#(?:19|20)\d\d\b)#\d+(?!\d|~(?!(?:{_NOT_A_THING})\b)\w)",
    r"\b(?:pays?|collects?|receives?|fined?)=>#",
)
_INSTRUCTION = compiled(
    r"\b(?:go|goes|moves?|sent|straight|directly|taken|you)~to~jail\b|\bget~out~of~jail\b",
    r"\bdo~not~collect\b|\bpass(?:ing)? go\b|\b(?:back|straight)~to (?:go|start)(?:$|[.,:])",
    r"\b(?:this|following)~(?:twice|SUM~times)",
    rf"SUM~(?:spaces?|squares?)\b|\b{MOVE}~(?:back~|forward~)?SUM\b",
    r"\bto~(?:the~)?(?:nearest|next)~(?:railroad|station|utility)\b",
    r"\b(?:miss|skip|lose|sit~out|rest|wait)(?:e?s)?~(?:\S+~){0,3}?(?:turns?|rounds?)\b|\bmiss~a~go\b",
    r"\b(?:extra|another)~(?:turn|roll|throw)\b|\b(?:flip|toss)~a~coin\b",
    r"\b(?:roll|throw)s?~(?:again|(?:the~|a~)?(?:dice|die|doubles?))\b",
    r"\b(?:swap|switch|trade|change)~(?:places|seats|tokens)\b",
    r"\b(?:draw|take|pick)s?~(?:an?|another|SUM)~(?:\w+~){0,2}cards?\b",
    rf"{_PLAYERS}[^.]*?\b{_ORDER}s?\b|\b(?:per|for~each)~{_PIECE}",
    r"\b(?:pay|give)~everyone\b|\beveryone~(?:must~)?(?:pays?|gives?~you|collects?)\b",
    rf"{_CLAUSE}{_ORDER}~(?:[^.,:]*?~)?{_PIECE}|{_CLAUSE}(?:take|draw)~a~chance(?:$|[.,:])",
    rf"{_CLAUSE}(?:advance(?:~\w+)?~to|{MOVE}~to~(?!(?:the|an?|your|{_ERRANDS})\b))",
)
_TRIP = compiled(
    rf"\b(?:{TRIP}|to(?! (?:go|start)\b)) "
    r"(?=(?P<to>.{1,250}?)(?:$|(?<!street)[.,:]|~(?:and|if|then|for)\b))"
)
_CONDITION = compiled(
    r"\b(?:if|unless|when|whenever)~you~(?:own|hold|land|pass|roll|throw|are~in~jail)\b",
    r"(?:^|\.)(?:if~(?!only)|unless~)",
    rf"{_CLAUSE}(?:do~you~)?(?:own|have)~(?:an?|any)~{_PIECE}",
    r"\b(?:or|otherwise|or~else)$|(?:^|\.)(?:everyone|(?:each|all)~players?)$",
)
# In the instruction's own sentence, these make it someone else's, or not for now.
_LEAD_IN = compiled(
    r"^(?:when|whenever|until|once|should|per|from~everyone|to~everyone|for~each|(?:each|next)~(?:time|turn|round|lap))\b",
    rf"\b(?:if|unless|next~turn)\b|{_PLAYERS}|(?:^|[,:])everyone(?:~else)?$",
    r"\b(?:players?|opponents?|else|not|never|to|twice|only|heads|tails)$",
    # `Bailiffs come and collect $100`
    r"^(?!you~(?!.*\b(?:who|which|that|they|watch|see|let|make|help|hear|tell|ask|never|not)\b)).*\band$",
)
_REPAIRS = compiled(
    r"(?:^|[.,:])(?:you~are~assessed~for~|make~)?(?:\w+~)?(?:repairs?|damage|maintenance|upkeep|tax)"
    r"(?:~(?:on|to)~(?:all~)?(?:of~)?your~\w+)? $"
)
_GAINFUL = compiled(
    rf"\b(?:{INCOME}|collect|receive|get|win|earn|pays?|covers|subsidy|(?:refund|reimburs|cancel|waive)\w*)\b"
)


def doubt_in(story: str, ending: str, is_square: Callable[[str], bool]) -> str | None:
    """Why the ending alone may not be all that the card does. `story` ends in the gap before it."""
    words, lead_in = story[:-1], story.rpartition(".")[2][:-1]
    if _SUM.search(words):
        return "it has a sum before its last instruction"
    if _INSTRUCTION.search(words) or any(is_square(each["to"]) for each in _TRIP.finditer(words)):
        return "it has more than one instruction"
    lead_in = lead_in.removesuffix("and") if ending.startswith("you ") else lead_in
    if _CONDITION.search(words) or _LEAD_IN.search(lead_in):
        return "the words before its instruction may be a condition, or mean someone else"
    return None


def shows_a_cost(story: str, is_needed: bool) -> bool:
    """For an ending with no verb, which only the story can give a sign."""
    return not _GAINFUL.search(story) and (not story or not is_needed or bool(_REPAIRS.search(story)))
