"""What `check` and `hint` say, in Italian. A key that ends in .one or .many is chosen by a count."""

MESSAGES: dict[str, str] = {
    # Pieces
    "coach.and": "{first} e {last}",
    "coach.or": "{first} o {last}",
    "coach.more": "{first} e altre {n}",
    "coach.span": "da {first} a {last}",
    "coach.clue": "l'indizio {number} in {cell}",
    "coach.cells.one": "1 casella",
    "coach.cells.many": "{n} caselle",
    "coach.direction.0": "verso l'alto",
    "coach.direction.1": "a destra",
    "coach.direction.2": "verso il basso",
    "coach.direction.3": "a sinistra",
    "coach.is.black.one": "la casella {cells} è nera",
    "coach.is.black.many": "le caselle {cells} sono nere",
    "coach.is.white.one": "la casella {cells} è bianca",
    "coach.is.white.many": "le caselle {cells} sono bianche",
    # Steps
    "coach.step.neighbours": "Due caselle nere non hanno mai un lato in comune, e {source} è nera. Quindi {result}.",
    "coach.step.reached": (
        "{clue} vede già {most}, contando la propria, e non deve vederne altre in nessuna direzione. Quindi {result}."
    ),
    "coach.step.needs": (
        "{clue} può vedere al massimo {least}, contando la propria, e gli servono tutte. Quindi {result}."
    ),
    "coach.step.passage": (
        "Annerire {cell} chiuderebbe un anello con {source}, dividendo in due le caselle bianche. Quindi {result}."
    ),
    "coach.step.edge-passage": (
        "Annerire {cell} formerebbe un muro da bordo a bordo con {source}, dividendo in due le caselle bianche. "
        "Quindi {result}."
    ),
    "coach.step.lone-passage": (
        "Le caselle bianche devono formare un'unica zona, e senza {cell} non possono. Quindi {result}."
    ),
    "coach.step.overshoot": (
        "Se {cell} fosse bianca, {clue} vedrebbe anche le caselle bianche che la seguono: "
        "{count}, contando la propria, cioè troppe. Quindi {result}."
    ),
    "coach.step.stretch": (
        "{clue} può vedere al massimo {count} nelle altre tre direzioni, contando la propria, "
        "e deve vederne ancora almeno {lengths} {direction}. Quindi {result}."
    ),
    "coach.step.total": (
        "{clue} deve vedere {others} oltre alla propria. La visuale non può fermarsi su una casella bianca, "
        "perciò restano queste possibilità: {choices}. "
        "Il conto torna solo se ne vede {lengths} {direction}. Quindi {result}."
    ),
    "coach.step.suppose.black": "Se {cell} fosse nera, allora:",
    "coach.step.suppose.white": "Se {cell} fosse bianca, allora:",
    "coach.step.suppose": "{opening} {links}; ma così {breach}. Quindi {result}.",
    "coach.step.search": (
        "Qui nessun ragionamento breve aiuta. "
        "Solo una ricerca per tentativi mostra che {result}: l'altra scelta finisce sempre per violare una regola."
    ),
    # The links of a chain, and its end
    "coach.link.neighbours": "{result}, per il lato in comune con {source}",
    "coach.link.reached": "{clue} vede abbastanza, perciò {result}",
    "coach.link.needs": "{clue} ha bisogno di tutto ciò che può vedere, perciò {result}",
    "coach.link.passage": "{result}, per tenere unite le caselle bianche",
    "coach.link.overshoot": "{result}, altrimenti {clue} vedrebbe {count}",
    "coach.link.stretch": "{clue} deve vederne almeno {lengths} {direction}, perciò {result}",
    "coach.link.total": "{clue} torna solo se ne vede {lengths} {direction}, perciò {result}",
    "coach.end.touching": "le caselle nere {source} hanno un lato in comune",
    "coach.end.too-many": "{clue} vede {count}, cioè troppe",
    "coach.end.too-few": "{clue} può vedere solo {count}",
    "coach.end.cut-off": "la casella {cell} resta separata da altre caselle bianche",
    "coach.end.no-total": "{clue} non torna con la propria casella e le possibilità che restano ({choices})",
    # Broken rules, and the reminders that follow them
    "coach.broken.touching": "Le caselle nere {source} hanno un lato in comune.",
    "coach.broken.too-many": "{clue} vede già {count}, contando la propria.",
    "coach.broken.too-few": "{clue} ormai può vedere solo {count}, contando la propria.",
    "coach.broken.cut-off": "Il nero in {source} separa la casella {cell} dal resto della griglia.",
    "coach.broken.no-white": "Tutte le caselle sono nere.",
    "coach.reminder.sight": (
        "Ricorda: un indizio conta la propria casella, e una volta sola, non una per direzione. "
        "Vede lungo la sua riga e la sua colonna, mai in diagonale, fino a una casella nera o al bordo: "
        "gli altri indizi non lo fermano. "
        "Ogni indizio conta per sé, quindi gli indizi che si vedono non si sommano. "
        "Un indizio non è la grandezza di un'isola, come invece nel Nurikabe."
    ),
    "coach.reminder.touching": "Ricorda: le caselle nere possono toccarsi in un angolo, mai lungo un lato.",
    "coach.reminder.area": (
        "Ricorda: le caselle bianche formano un'unica zona, unita per i lati; toccarsi in un angolo non basta. "
        "Non ci sono isole separate, come invece nel Nurikabe."
    ),
    # Verdicts
    "coach.complete": "Completato: lo schema è risolto. Complimenti!",
    "coach.unmarked": "Non c'è ancora nessun segno, quindi nessun errore. Chiedi un suggerimento per cominciare.",
    "coach.on-track": "Sei sulla strada giusta: nessun errore finora. Caselle segnate: {done} su {cells} ({percent}%).",
    "coach.mistakes.one": "1 segno è sbagliato.",
    "coach.mistakes.many": "{n} segni sono sbagliati.",
    "coach.shown.one": "1 segno è sbagliato: {cells}.",
    "coach.shown.many": "{n} segni sono sbagliati: {cells}.",
    "coach.at-odds": "Ogni segno va bene per qualche soluzione, ma nessuna soluzione li ha tutti insieme.",
    "coach.at-odds.shown": "Ogni segno va bene per qualche soluzione, ma nessuna ha questi tutti insieme: {cells}.",
    "coach.how-to-show": "Per vedere dove, usa check --show.",
    "coach.correct-first": "Un suggerimento partirebbe da un errore: prima correggilo.",
    "coach.several": "Questo schema ha più di una soluzione.",
    "coach.uncertain": (
        "Il verdetto dipende da segni che non si leggono con certezza: {cells}. "
        "Indica che cosa c'è con --mark {cell}=# (nera), =o (bianca) o =. (nessun segno), o scatta una foto più nitida."
    ),
    "coach.hint": "Ecco il prossimo passo più facile.",
    "coach.walk.one": "1 passo completa lo schema.",
    "coach.walk.many": "{n} passi completano lo schema.",
    "coach.walk.open": "Questi passi valgono in ogni soluzione. Ogni casella che resta può essere bianca o nera.",
    "coach.no-step": "Non si deduce altro: ogni casella senza segno è nera in una soluzione e bianca in un'altra.",
    "coach.no-solution": (
        "Lo schema stesso non ha soluzione, quindi i segni non si possono giudicare. Controlla gli indizi in {cells}."
    ),
    "coach.timeout": "Tempo scaduto dopo {seconds:g} s. Concedine di più con --timeout.",
}
