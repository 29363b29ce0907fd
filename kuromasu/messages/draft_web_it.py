"""Italian: the web page."""

MESSAGES: dict[str, str | None] = {
    "on-page.typed.trimmed": "Sono state tolte righe o colonne esterne vuote ({sides}), perché la griglia {rows} x "
    "{cols} così com'è scritta non ha un'unica soluzione.",
    "on-page.typed.also-solved": "Togliendo altre righe o colonne esterne vuote, ha una sola soluzione anche come "
    "{rows} x {cols}. Per giocare quella, toglile dal testo.",
    "on-page.error.corners-outside": "Un angolo è fuori dall'immagine. Trascina ognuno su un angolo dello schema.",
    "on-page.error.request-timeout": "Il lavoro è stato fermato dopo {seconds:g} s. Prova con un'immagine più piccola.",
    "page.failed": None,
    "page.privacy": "Le immagini vanno solo al tuo computer, che non le salva. Questo browser conserva i tuoi schemi "
    "finché non li elimini.",
    "page.text": "Schema scritto",
    "page.recent": "Schemi recenti",
    "page.forget": "Elimina {name}",
    "page.forgotten": "Hai eliminato {name}.",
    "page.unstored": "Questo browser non può conservare lo schema: la sua memoria è piena o disattivata. Il tuo lavoro "
    "resta finché non chiudi o ricarichi la pagina.",
    "page.newer": "Lo schema è stato salvato da una versione più recente di kuromasu. Usa quella, oppure eliminalo.",
    "page.lost": "Il computer non trova più questa griglia nell'immagine. Indica gli angoli per continuare.",
    "page.no-puzzle-in": "{name}: nessuno schema trovato, quindi resta aperto il tuo.",
    "page.open-anyway": "Apri comunque",
    "page.dismiss": "Chiudi l'avviso",
    "page.stop": "Interrompi",
    "page.undo": "Annulla",
    "page.redo": "Ripristina",
    "page.zoom": "Zoom",
    "page.as-read": "Torna a ciò che è stato letto",
    "page.no-clue": "Qui non c'è un indizio",
    "page.status.pending": "Ancora nessun risultato",
    "page.pending": "Le tue modifiche sono al sicuro. Il computer non ha ancora visto le ultime.",
    "page.update": "Aggiorna il risultato",
    "page.retake": "Rifai la foto",
    "page.searched": "Nelle pagine da {first} a {last} (su {count}) non c'è nessuno schema.",
    "page.search": "Cerca nelle pagine successive",
    "page.what": "Che cosa scaricare",
    "page.what.this": "Questo schema, com'è adesso",
    "page.what.answered": "I risultati che ho chiesto ({count})",
    "page.what.all": "Tutti gli schemi del file, risolti",
    "page.save": "Salva",
    "page.share": "Condividi",
    "page.share.ready": "Pronto: condividi",
    "page.unsolved": "{name}: schemi non risolti con certezza: {count}.",
}
