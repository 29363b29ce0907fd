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
}
