MESSAGES: dict[str, str | None] = {
    "detail.clue.other": None,
    "detail.probably": "probabilmente {clue}",
    "detail.illegible": "coperta o illeggibile",
    "detail.foreign": "Forse non è un Kuromasu: sembra una griglia di altro tipo.",
    "detail.pencilled": "Valgono come indizi i numeri stampati, non quelli scritti a mano in {cells}.",
    "detail.hidden": "Una parte della griglia è nascosta ({sides}): inquadrala senza nulla sopra.",
    "detail.compare": "Confronta gli indizi letti con l'immagine e correggili con --set, "
    "ad esempio --set {cell}=NUMERO.",
    "fault.size": "Le dimensioni indicate non tornano con le linee della griglia{where}: riconta righe e colonne.",
    "style.dash": "I trattini",
    "report.stage.evidence": "Mappe della ricerca",
    "report.about.evidence": "Dove la rete vede i centri delle caselle e dove vede il bordo esterno di uno schema.",
    "report.about.candidates": "Ogni zona che sembrava una griglia. "
    "Il punteggio dice quanto è certo che le sue caselle siano di uno schema.",
    "report.style.dash": "trattino",
    "report.sides.side": "Lato",
    "report.sides.border": "Bordo visto",
    "report.sides.stops": "Fine delle caselle",
    "report.sides.ending": "Quindi",
    "report.ending.border": "finisce qui",
    "report.ending.hidden": "è nascosto",
    "report.ending.past-edge": "esce dall'immagine",
}
