"""Italian: pictures, hints and the command line."""

MESSAGES: dict[str, str | None] = {
    # Pictures, the clipboard and time
    "verdict.page-timeout": (
        "Tempo scaduto: per caricare e leggere la pagina {page} servono più di {seconds:g} s. Concedi più tempo con"
        " --page-timeout."
    ),
    "on-page.verdict.page-timeout": (
        "Tempo scaduto: per caricare e leggere la pagina {page} servono più di {seconds:g} s. Inviane uno screenshot."
    ),
    "cli.copied": "L'immagine è negli appunti.",
    "cli.not-converted": "Le regole non hanno confermato questa lettura, quindi non viene convertita.",
    "cli.settle.blanks": (
        "Per togliere il dubbio, in questo comando sostituisci ogni N con il numero vero, o con . se non c'è, e "
        "controlla gli altri valori:"
    ),
    "note.clipboard-kept": "Gli appunti restano com'erano, così puoi togliere i dubbi.",
    "note.no-picture": (
        "Le opzioni di disegno richiedono una destinazione per l'immagine: aggiungi -o FILE oppure --copy."
    ),
    "error.blank": "In {given} manca ancora il valore. Sostituisci N con il numero vero, o con . se non c'è.",
    "error.bad-colour": "{given} non è un colore. Indica un nome CSS, come navy, oppure '#rrggbb'.",
    "error.bad-opacity": "{given} non è un'opacità. Indica un numero da 0 a 1, come 0.6.",
    "error.bad-count": "{option} non può valere {given}. Indica un numero intero maggiore di 0.",
    "error.bad-puzzle": "puzzle non può valere {given}. Indica un numero intero maggiore di 0, oppure largest.",
    "error.clipboard-tool": "Non si possono usare gli appunti. Su Linux installa wl-clipboard (Wayland) o xclip (X11).",
    "error.clipboard-hung": (
        "Gli appunti non hanno risposto entro {seconds} s. Copia di nuovo lo schema, oppure usa un file."
    ),
    "error.clipboard-refused": (
        "{tool} non ha potuto mettere l'immagine negli appunti. Usalo da un ambiente grafico, oppure scrivi un file"
        " con -o."
    ),
    "error.copy-several": "Gli appunti contengono una sola immagine, ma i file sono {count}. Indicane uno.",
    "error.copy-pages": (
        "Gli appunti contengono una sola immagine, ma ci sono schemi su più pagine. Scegline una con --pages."
    ),
    "error.walkthrough-extension": (
        "{name} non può contenere una soluzione guidata. Fallo finire in .gif, .pdf o .html, oppure in / per una "
        "cartella di immagini."
    ),
    "error.walkthrough-several": (
        "Il file contiene più schemi, e una soluzione guidata ne segue uno solo. Sceglilo con --puzzle N o --puzzle"
        " largest."
    ),
    "error.no-solution": "Questo risultato non contiene una soluzione: il suo stato è {status}. Solo solve ne dà una.",
    "error.not-a-binary-file": (
        "Non si può scrivere un'immagine in {kind}. Passa un percorso, oppure un file aperto con 'wb'."
    ),
    # For callers in Python, these stand in for the errors of the same key
    "in-python.error.tesseract-hung": (
        "Tesseract non ha risposto in tempo. Reinstallalo, oppure passa reader='network'."
    ),
    "in-python.error.tesseract-failed": (
        "Tesseract non ha funzionato ({detail}). Reinstallalo, oppure passa reader='network'."
    ),
    "in-python.error.unwritable": "Non si può scrivere {name} ({reason}). Scegli un altro percorso.",
    "in-python.error.is-input": "{name} è il file di partenza e non viene mai sovrascritto. Scegli un altro percorso.",
    "in-python.error.not-encodable": "Questa immagine non si può scrivere come {format}. Salvala come .png.",
    "in-python.error.mark-on-clue": (
        "{cell} contiene un indizio, quindi non si può segnare. Togli l'indizio con clues={{'{cell}': '.'}}."
    ),
    "in-python.error.corners-page": "corners vale per una pagina, ma ce ne sono {count}. Sceglila con pages=N.",
    "in-python.error.typed-has-no-picture": (
        "corners serve a trovare la griglia in un'immagine, e questo è un testo. Toglilo."
    ),
    "in-python.error.typed-size": (
        "Il testo ha una griglia {rows} x {cols}, che non diventa {size} togliendo righe e colonne vuote ai bordi. "
        "Correggi size, oppure il testo."
    ),
    "in-python.error.which-puzzle": "Il file contiene più schemi. Indica quale correggere con puzzle=N.",
    # Checks and hints. A language takes either the names of cells or their rows and columns spelt out
    "coach.places": "{spelt}",
    "coach.place.cell": "riga {line}, colonna {others}",
    "coach.place.row": "riga {line}, colonne {others}",
    "coach.place.column": "colonna {line}, righe {others}",
    "coach.step.neighbours.many": (
        "Due caselle nere non hanno mai un lato in comune, quindi sono bianche le {n} caselle non segnate che "
        "confinano con una nera."
    ),
    "coach.place.then": "; in ",
    "coach.place.and": ", e in ",
    "coach.naming": "(r{row}c{col} sta per riga {row}, colonna {col}.)",
    "coach.more": "{first}, più altre {n}",
    "coach.clue": "il {number} in {cell}",
    "coach.clue.vowel": "l'{number} in {cell}",
    "coach.clue.any": "il numero ({number}) in {cell}",
    "coach.is.black.one": "è nera la casella in {cells}",
    "coach.is.black.many": "sono nere le caselle in {cells}",
    "coach.is.white.one": "è bianca la casella in {cells}",
    "coach.is.white.many": "sono bianche le caselle in {cells}",
    "coach.implied.one": "La casella in {cells} confina con una nera, perciò è bianca.",
    "coach.implied.many": "Le caselle in {cells} confinano con una nera, perciò sono bianche.",
    "coach.settled.one": "oltre alla propria",
    "coach.settled.many": "oltre alle {n} già certe, compresa la propria",
    "coach.step.neighbours": "Due caselle nere non hanno mai un lato in comune, quindi {result}.",
    "coach.step.passage": (
        "Annerire la casella in {cell} chiuderebbe un anello con il nero in {source}, dividendo in due le caselle "
        "bianche. Quindi {result}."
    ),
    "coach.step.edge-passage": (
        "Annerire la casella in {cell} formerebbe un muro da bordo a bordo con il nero in {source}, dividendo in "
        "due le caselle bianche. Quindi {result}."
    ),
    "coach.step.lone-passage": (
        "Le caselle bianche devono formare un'unica zona, e senza quella in {cell} non possono. Quindi {result}."
    ),
    "coach.step.overshoot": (
        "Se la casella in {cell} fosse bianca, {clue} vedrebbe anche le bianche che la seguono: {count}, contando "
        "la propria, cioè troppe. Quindi {result}."
    ),
    "coach.step.total": (
        "{clue} deve vedere {others} {settled}. La visuale non può fermarsi su una casella bianca, perciò restano "
        "queste possibilità: {choices}. Il conto torna solo se ne vede {lengths} {direction}. Quindi {result}."
    ),
    "coach.step.suppose.black": "Supponiamo che la casella in {cell} sia nera. Allora:",
    "coach.step.suppose.white": "Supponiamo che la casella in {cell} sia bianca. Allora:",
    "coach.link.neighbours": "{result}, per il lato in comune con il nero in {source}",
    "coach.link.stretch": "{clue} deve vedere almeno {lengths} {direction}, perciò {result}",
    "coach.end.touching": "le caselle nere in {source} hanno un lato in comune",
    "coach.end.cut-off": "la casella in {cell} resta separata da altre caselle bianche",
    "coach.end.no-total": (
        "{clue} deve vedere {others} {settled}, e con le possibilità che restano ({choices}) il conto non torna"
    ),
    "coach.end.stuck": "{clue} vede troppo poco, e proseguendo in qualsiasi direzione vedrebbe troppo",
    "coach.broken.touching": "Le caselle nere in {source} hanno un lato in comune.",
    "coach.broken.cut-off": "Il nero in {source} separa la casella in {cell} dal resto dello schema.",
    "coach.reminder.sight": None,
    "coach.reminder.area": None,
    "coach.reminder.own-cell": "Ricorda: un numero conta anche la propria casella.",
    "coach.reminder.stopped": "Ricorda: gli altri numeri non fermano la visuale.",
    "coach.reminder.open-end": "Ricorda: la visuale di un numero si ferma solo a una casella nera o al bordo.",
    "coach.reminder.each-way": "Ricorda: un numero conta la propria casella una volta sola, non una per direzione.",
    "coach.reminder.added": "Ricorda: i numeri che si vedono tra loro non si sommano.",
    "coach.reminder.diagonal": "Ricorda: un numero vede lungo la sua riga e la sua colonna, mai in diagonale.",
    "coach.reminder.island": "Ricorda: non ci sono isole come nel Nurikabe; le caselle bianche formano un'unica zona.",
    "coach.reminder.corner": "Ricorda: le caselle bianche si uniscono per i lati; toccarsi in un angolo non basta.",
    "detail.wrong-marks": "Caselle sbagliate: {cells}.",
    "coach.unmarked": "Lo schema è ancora vuoto, quindi non ci sono errori. Chiedi un suggerimento per cominciare.",
    "coach.mistakes.one": "C'è 1 casella sbagliata.",
    "coach.mistakes.many": "Ci sono {n} caselle sbagliate.",
    "coach.shown.one": "C'è 1 casella sbagliata, in {cells}.",
    "coach.shown.many": "Ci sono {n} caselle sbagliate, in {cells}.",
    "coach.at-odds": "Ogni casella segnata va bene per qualche soluzione, ma nessuna soluzione le ha tutte insieme.",
    "coach.at-odds.shown": (
        "Ogni casella segnata va bene per qualche soluzione, ma nessuna ha insieme quelle in {cells}."
    ),
    "coach.uncertain": (
        "Il verdetto dipende da segni che non si leggono con certezza, in {cells}. Indica che cosa c'è con --mark "
        "{cell}=# (nera), =o (bianca) o =. (nessun segno), o scatta una foto più nitida."
    ),
    "coach.hint": None,
    "coach.hint.one": "Ecco il prossimo passaggio, il più facile.",
    "coach.hint.many": "Ecco i prossimi {n} passaggi.",
    "coach.walk.one": "Manca 1 passaggio alla soluzione.",
    "coach.walk.many": "Mancano {n} passaggi alla soluzione.",
    "coach.walk.open": "Passaggi validi in ogni soluzione: {n}. Ogni casella che resta può essere bianca o nera.",
    "coach.hardest": "La regola più difficile che serve: {rule}.",
    "coach.rule.neighbours": "accanto a una casella nera ci sono solo bianche",
    "coach.rule.reached": "chiudere un numero che vede già abbastanza",
    "coach.rule.needs": "un numero che ha bisogno di tutto ciò che può vedere",
    "coach.rule.passage": "tenere unite le caselle bianche",
    "coach.rule.overshoot": "una casella che farebbe vedere troppo a un numero",
    "coach.rule.stretch": "ciò che tre direzioni non danno deve darlo la quarta",
    "coach.rule.total": "provare con quali lunghezze torna il conto",
    "coach.rule.suppose": "supporre un colore fino a violare una regola",
    "coach.rule.search": "una ricerca per tentativi",
    # A walkthrough
    "slides.title": "Kuromasu, passo per passo",
    "slides.step": "Passaggio {number} di {count}",
    "slides.end": "Fine",
    "coach.took.one": "Risolto in 1 passaggio.",
    "coach.took.many": "Risolto in {n} passaggi.",
    "slides.back": "Indietro",
    "slides.next": "Avanti",
    "slides.slider": "Passaggio",
    "slides.picture": "Lo schema a questo passaggio",
    # The command line's help
    "help.examples": (
        "esempi:\n"
        "  kuromasu foto.jpg                    lo risolve e scrive foto.solved.jpg\n"
        "  kuromasu solve libro.pdf --pages 2-5\n"
        "  kuromasu hint foto.jpg -o aiuto.jpg\n"
        "  kuromasu COMANDO --help"
    ),
    "help.command.walkthrough": "mostra come si arriva alla soluzione, con un'immagine per passaggio",
    "help.command.completion": "stampa lo script con cui la shell completa comandi e opzioni",
    "help.completion.shell": "la shell",
    "help.clipboard": "prende dagli appunti un'immagine, un testo o i file copiati",
    "help.puzzle": "solo lo schema numero N del file, o quello con più caselle",
    "help.page-timeout": "secondi per caricare e leggere una pagina (predefinito: 60)",
    "help.steps": "i prossimi N passaggi",
    "help.all": "tutti i passaggi fino alla fine",
    "help.show": "indica le caselle sbagliate",
    "help.output.walkthrough": (
        "un file .gif, .pdf o .html, una cartella/ di immagini, oppure - (predefinito: NOME.walkthrough.gif, qui)"
    ),
    "help.drawing": "disegno",
    "help.color.value": "COLORE",
    "help.color": "delle caselle nere: un nome CSS o '#rrggbb' (predefinito: uno che risalta)",
    "help.opacity": "delle caselle nere; con 1 le riempie come nella stampa",
    "help.style": "come si disegna una casella nera: piena, a tratteggio o solo il contorno",
    "help.view": (
        "tutta l'immagine, solo la griglia, la griglia raddrizzata, o lo schema ridisegnato (predefinito: {view})"
    ),
    "help.coordinates": "i numeri di riga e di colonna accanto alla griglia",
    "help.caption": "il messaggio, o la frase del passaggio, sotto l'immagine",
    "help.copy": "mette l'immagine negli appunti; il file allora si scrive solo con -o",
    "help.epilog": (
        "esempi:\n"
        "{examples}\n"
        "\n"
        "codici di uscita:\n"
        "{codes}\n"
        "  2    uso errato, oppure un problema con un file o un programma\n"
        "  130  interrotto con Ctrl-C"
    ),
    "help.example.solve": (
        "  kuromasu solve foto.jpg\n"
        "  kuromasu solve libro.pdf --puzzle 2 --view clean -o soluzione.svg\n"
        "  kuromasu solve --clipboard --copy"
    ),
    "help.example.read": "  kuromasu read foto.jpg -o letto.jpg",
    "help.example.hint": (
        "  kuromasu hint foto.jpg --caption --coordinates -o aiuto.jpg\n  kuromasu hint foto.jpg --steps 3"
    ),
    "help.example.check": "  kuromasu check foto.jpg --show -o controllo.jpg",
    "help.example.walkthrough": (
        "  kuromasu walkthrough foto.jpg -o passaggi.gif\n  kuromasu walkthrough foto.jpg --view clean -o passaggi.html"
    ),
    "help.example.convert": "  kuromasu convert foto.jpg --to puzzlink",
    "help.example.debug": "  kuromasu debug foto.jpg -o rapporto",
    "help.example.serve": "  kuromasu serve --lan",
    "help.example.completion": '  eval "$(kuromasu completion bash)"\n  kuromasu completion fish | source',
    "help.exit.solve": (
        "  0    ogni schema è risolto\n  1    uno è incerto, ha zero o più soluzioni, non si trova o è fuori tempo"
    ),
    "help.exit.read": "  0    ogni griglia è stata letta\n  1    una non si trova, o è fuori tempo",
    "help.exit.hint": (
        "  0    ci sono passaggi, o lo schema è completo\n"
        "  1    una casella è sbagliata, o non si può dare un passaggio"
    ),
    "help.exit.check": (
        "  0    tutto giusto finora, o schema completo\n  1    una casella è sbagliata, o non si può dare un verdetto"
    ),
    "help.exit.convert": "  0    ogni schema è convertito\n  1    uno è incerto, non si trova o è fuori tempo",
    "help.exit.debug": "  0    ogni file è risolto, o concorda con la sua etichetta\n  1    almeno uno no",
    "help.exit.serve": "  0    terminato normalmente",
    "help.exit.completion": "  0    lo script è stato stampato",
}
