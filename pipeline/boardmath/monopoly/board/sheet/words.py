"""The words of boards' sheets, folded, in English, German, French, Spanish, Italian, Dutch and Portuguese."""

import re

from boardmath.inputs.sheets.grid import Grid
from boardmath.inputs.sheets.table import Row
from boardmath.inputs.sheets.words import folded, meanings, words_in

HEADINGS = meanings(
    square="square squares space spaces tile tiles field cell spot location feld case casilla "
    "casella vak veld",
    deed="property properties deed street streets prop land site lot strasse grundstuck propriete rue "
    "terrain propiedad calle proprieta via straat propriedade rua",
    kind="kind type class category typ art kategorie categorie tipo categoria soort",
    group="group groups set suit monopoly family neighborhood neighbourhood district gruppe groupe grupo "
    "gruppo groep",
    color="color colour colors colours farbe farb couleur colore kleur cor",
    position="position pos posicion posizione positie posicao",
    number="index idx id no nr num number order numero nummer n",
    buy="buy buying purchase list listed printed kauf achat compra acquisto koop aankoop",
    value="value valeur valor valore wert waarde",
    rent="rent rents rental miete mieten loyer loyers alquiler renta affitto rendita huur aluguel renda r",
    house="house houses h haus hauser hausern maison maisons casa casas huis huizen",
    build="build building buildings upgrade construction improvement bau construccion bouw",
    hotel="hotel hotels albergo",
    level="level lvl l stufe niveau nivel",
    bare="base basic bare unimproved undeveloped only alone without default initial plain "
    "normal standard regular grund basis ohne nu sans "
    "sin senza zonder sem",
    full="full complete double doubled",
    tax="tax steuer impot taxe impuesto tassa belasting imposto",
    owned="owned railroad railroads rr station stations bahnhofe gares",
    deck="deck stapel pioche mazo",
    **{"1": "one un une", "2": "two deux zwei", "3": "three trois drei", "4": "four quatre vier"},
)

KINDS = meanings(
    go="go start los depart casedepart salida partenza inicio partida pontodepartida",
    jail="jail injail prison justvisiting visiting visitingjail jailjustvisiting injailjustvisiting "
    "gefangnis nurzubesuch visite simplevisite carcel prigione gevangenis prisao cadeia",
    go_to_jail="gotojail tojail gotoprison gojail geheinsgefangnis gehensieinsgefangnis "
    "gehensieindasgefangnis "
    "allezenprison allerenprison vealacarcel vayaalacarcel iralacarcel inprigione vaiinprigione "
    "naardegevangenis ganaardegevangenis vaparaaprisao vaparaacadeia",
    free_parking="freeparking parking park freiparken parcgratuit parc parkinggratuito parquegratuito "
    "parcheggiogratuito posteggiogratuito vrijparkeren estacionamentolivre paradalivre",
    street="street streets road avenue site lot land city realestate strasse rue terrain calle solar strada "
    "terreno straat rua",
    railroad="railroad railroads railway railways rail rr station stations train trainstation transport "
    "transportation airport bahnhof bahnhofe gare gares estacion ferrocarril stazione estacao ferrovia",
    utility="utility utilities util company works service services werk werke versorgungswerk compagnie "
    "servicepublic compania servicio societa nutsbedrijf companhia",
    tax="tax taxes incometax luxurytax supertax fee steuer impot impots taxe impuesto tassa "
    "belasting imposto",
    chance="chance chancecards ereignis ereignisfeld ereigniskarte suerte imprevisti kans sorte",
    chest="chest communitychestcards communitychest community cc gemeinschaft gemeinschaftsfeld "
    "gemeinschaftskarte communaute "
    "caissedecommunaute cajadecomunidad comunidad probabilita algemeenfonds caixadacomunidade",
    card="card cards draw karte carte carta kaart",
    deed="property properties deed grundstuck propriete propiedad proprieta propriedade",
    other="corner special action other misc event ecke coin especial",
    nothing="nothing idle neutral blank empty rest safe",
)
"""`deed`, `card`, `other` and `nothing` leave the kind open."""

SETS = ("railroad", "utility")
"""The deeds whose rent goes by how many are owned."""
DEEDS = ("street", *SETS)
DECKS = ("chance", "chest")
RENTS = tuple(f"rent{level}" for level in range(6))
"""The roles of the columns of rents, from bare to hotel."""
CORNERS = ("go", "jail", "go_to_jail", "free_parking")
SUMS = ("amount", "price", "rent0")
"""The roles of the columns in which a square that is no deed may have a sum."""
SHOWN_ON = {"go": "salary", "jail": "jail_fine"}
"""Some sheets show a rule on its square."""
MORTGAGE = re.compile("(?i)mortg|hypot|hipot|ipotec")

NOTE_WORDS = meanings(
    note="side sides row group groups set sets section part page board edition version draft end top bottom "
    "left right properties streets deeds railroads railways stations utilities taxes corners squares spaces "
    "note notes source prices rents by seite gruppe strassen bahnhofe werke quelle cote groupe rues gares"
)
"""A name with one of these may be a heading or a note."""

COLORS = re.compile(
    r"(light|dark|pale|deep|sky|navy|royal)?"
    r"(brown|blue|pink|orange|red|yellow|green|purple|violet|magenta|cyan|gr[ae]y|black|white)"
)

REPORT = "Before and after"
"""The worksheet that `balance` adds, only for people to read."""
WORKSHEETS = meanings(
    cards="cards card decks deck chance communitychest chancecards communitychestcards "
    "karten cartes cartas kaarten",
    rules="rules houserules settings regeln hausregeln regles reglas regole regels regras",
    goals="goals",
    report=folded(REPORT),
)


def kind_in(row: Row, role: str) -> str | None:
    """The kind of square that a cell names."""
    return KINDS.get(row.word(role))


def holds(grid: Grid) -> str | None:
    """What a worksheet's title says that it has: `cards`, `rules` or `goals`, as in `Our house rules`."""
    words = words_in(title := grid.worksheet)
    if {*words} & {"old", "draft", "copy", "backup", "ideas", "classic", "original", "deed", "property"}:
        return None
    # `Rules v2` has rules, but `Cards (2)` may be a copy, which would double the decks.
    within = (kind for word in words if (kind := WORKSHEETS.get(word)) in ("rules", "goals"))
    return WORKSHEETS.get(folded(title)) or WORKSHEETS.get("".join(words[-1:])) or next(within, None)
