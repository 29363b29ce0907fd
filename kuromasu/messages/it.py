"""Italian. A key that ends in .one or .many is chosen by a count."""

MESSAGES: dict[str, str] = {
    # Verdicts, notes and errors
    "verdict.solved": "Risolto: {rows} x {cols}, una sola soluzione.",
    "verdict.read": "Letto: {rows} x {cols}.",
    "verdict.multiple": "Più soluzioni: {rows} x {cols}. Due di esse differiscono in {cells}.",
    "verdict.no-solution": "Nessuna soluzione: {rows} x {cols}. Questi indizi si contraddicono: {clues}.",
    "verdict.no-solution.one": "Nessuna soluzione: {rows} x {cols}. Non si può rispettare questo indizio: {clues}.",
    "verdict.no-solution.all": "Nessuna soluzione: {rows} x {cols}. Non si possono rispettare tutti gli indizi.",
    "verdict.uncertain": "Incerto: {rows} x {cols}, ma l'immagine non mostra abbastanza per dare una risposta.",
    "verdict.timeout": "Tempo scaduto: {rows} x {cols} richiede più di {seconds:g} s. Concedi più tempo con --timeout.",
    "verdict.no-grid": (
        "Nessuna griglia con numeri trovata. Inquadra tutta la griglia, a fuoco e con luce uniforme, oppure indica "
        "dov'è con --corners e --size."
    ),
    "verdict.no-numbers": "C'è una griglia, ma è senza numeri. Se ne ha, scatta una foto più nitida e più da vicino.",
    "verdict.page-timeout": (
        "Tempo scaduto: per caricare e leggere la pagina {page} servono più di {seconds:g} s. Concedi più tempo con "
        "--page-timeout."
    ),
    "detail.clue": "{clue} in {cell}",
    "detail.more": "{listed} e così via (ancora {count})",
    "detail.doubt": "{cell} ({choices})",
    "detail.or": " o ",
    "detail.clue.none": "nessun indizio",
    "detail.clue.any": "un numero qualsiasi",
    "detail.mark.#": "nera",
    "detail.mark.o": "bianca",
    "detail.mark..": "non segnata",
    "detail.doubts": "In dubbio: {doubts}.",
    "detail.repair": "in {cell} si leggeva {read}, ma torna solo {used}",
    "detail.repairs": "Corretto grazie alle regole: {repairs}.",
    "detail.assumed": "{style} valgono come casella {mark}, perché così tornano le regole; puoi correggere con --mark.",
    "detail.wrong-marks": "Caselle sbagliate: {cells}.",
    "detail.compare": (
        "Confronta gli indizi letti con l'immagine e correggili con --set, ad esempio --set {cell}=NUMERO."
    ),
    "detail.cut-off": "La griglia potrebbe continuare oltre il bordo dell'immagine ({sides}): inquadrala per intero.",
    "detail.lattice": "Le dimensioni o il verso della griglia sono in dubbio.",
    "detail.probably": "probabilmente {clue}",
    "detail.illegible": "coperta o illeggibile",
    "detail.foreign": "Forse non è un Kuromasu: sembra una griglia di altro tipo.",
    "detail.pencilled": "Valgono come indizi i numeri stampati, non quelli scritti a mano in {cells}.",
    "detail.hidden": "Una parte della griglia è nascosta ({sides}): inquadrala senza nulla sopra.",
    "side.top": "in alto",
    "side.right": "a destra",
    "side.bottom": "in basso",
    "side.left": "a sinistra",
    "fault.blurred": "L'immagine è troppo sfocata{where}: tieni ferma la fotocamera e lasciala mettere a fuoco.",
    "fault.small": "La griglia è troppo piccola nell'immagine{where}: avvicinati o ingrandisci.",
    "fault.glare": "C'è un riflesso{where}: inclina la pagina rispetto alla luce.",
    "fault.row": " sulla riga {rows}",
    "fault.rows": " sulle righe {rows}",
    "fault.size": "Le dimensioni indicate non tornano con le linee della griglia{where}: riconta righe e colonne.",
    "style.shaded": "Le caselle riempite",
    "style.dot": "I puntini",
    "style.ring": "I cerchietti",
    "style.tint": "Le caselle in tinta leggera",
    "style.cross": "Le crocette",
    "style.colour": "Le caselle colorate",
    "style.pale": "Le caselle chiare su grigio",
    "style.grey": "Le caselle grigie",
    "style.dash": "I trattini",
    "cli.settle": "Per togliere il dubbio, metti i valori veri in questo comando:",
    "cli.settle.whole": "Se si vede tutta la griglia, confronta questi valori con l'immagine ed esegui:",
    "cli.settle.blanks": (
        "Per togliere il dubbio, in questo comando sostituisci ogni N con il numero vero, o con . se non c'è, e "
        "controlla gli altri valori:"
    ),
    "cli.page": "pagina {page}",
    "cli.puzzle": "schema {puzzle}",
    "cli.written": "Immagine: {output}",
    "cli.summary": "{files} file in {seconds:.1f} s: {counts}.",
    "cli.interrupted": "Interrotto. Ciò che era finito è stato conservato.",
    "cli.file": "file",
    "cli.copied": "L'immagine è negli appunti.",
    "cli.not-converted": "Le regole non hanno confermato questa lettura, quindi non viene convertita.",
    "cli.step": "passo",
    "train.unlabelled": "Esclusa: non ha un'etichetta.",
    "train.draft": 'Esclusa: la sua etichetta è una bozza. Controllala, poi metti "draft" a false.',
    "train.not-found": (
        'Esclusa: nessuna griglia ha le {rows} x {cols} caselle e i numeri dell\'etichetta. Aggiungi "corners" '
        "all'etichetta."
    ),
    "train.start": "Immagini da cui imparare: {taught}. Tenute da parte: {aside}. Caratteri: {fonts}.",
    "train.figures": "{trial}: su {all} numeri, giusti il {before:.1f}% prima e il {after:.1f}% dopo.",
    "train.pictures": "Immagini tenute da parte",
    "train.fonts": "Pagine simulate nei tuoi caratteri",
    "train.others": "Pagine simulate in altri caratteri e a mano",
    "train.unwitnessed": (
        "Tesseract non sa leggere questo carattere, quindi la rete lo leggerà da sola, come fa con la scrittura a mano."
    ),
    "train.worse": (
        "Le immagini tenute da parte sono lette peggio di prima. Controlla le etichette, o aggiungi immagini."
    ),
    "train.written": "Pesi: {path}. Usali con --weights {quoted}",
    "typed.trimmed": (
        "Sono state tolte righe o colonne vuote ai bordi ({sides}), perché la griglia {rows} x {cols} così com'è "
        "scritta non ha un'unica soluzione; --size {rows}x{cols} le mantiene."
    ),
    "typed.side.top": "{count} in alto",
    "typed.side.right": "{count} a destra",
    "typed.side.bottom": "{count} in basso",
    "typed.side.left": "{count} a sinistra",
    "typed.also-solved": (
        "Togliendo altre righe o colonne vuote ai bordi ha un'unica soluzione anche come {rows} x {cols}; --size "
        "{rows}x{cols} sceglie questa lettura."
    ),
    "typed.skipped": "La riga {line} è stata considerata un titolo o una nota, non parte della griglia.",
    "typed.spare": (
        "Così com'è scritta, la griglia non ha un'unica soluzione. Ne ha una senza alcune righe o colonne vuote ai "
        "bordi; --size {rows}x{cols} le toglie."
    ),
    "slides.title": "Kuromasu, passo per passo",
    "slides.step": "Passaggio {number} di {count}",
    "slides.end": "Fine",
    "slides.back": "Indietro",
    "slides.next": "Avanti",
    "slides.slider": "Passaggio",
    "slides.picture": "Lo schema a questo passaggio",
    "status.solved": "con soluzione unica",
    "status.multiple": "con più soluzioni",
    "status.no-solution": "senza soluzione",
    "status.uncertain": "in dubbio",
    "status.no-grid": "senza griglia",
    "status.timeout": "fuori tempo",
    "status.error": "in errore",
    "status.read": "con indizi letti",
    "status.hint": "con un suggerimento",
    "status.on-track": "sulla buona strada",
    "status.complete": "al completo",
    "status.mistakes": "con errori",
    "note.cut-off": "Ignorata una griglia {rows} x {cols} tagliata dal bordo dell'immagine.",
    "note.other": "Ignorata una griglia {rows} x {cols} che non è un Kuromasu.",
    "note.no-numbers": "Ignorata una griglia senza numeri.",
    "note.skipped": "Ignorato ciò che non è un'immagine, un PDF o uno schema: {names}.",
    "note.nothing-drawn": "Non c'è niente da disegnare, quindi non è stata scritta alcuna immagine.",
    "note.network-alone": "{trouble} La rete neurale legge da sola.",
    "note.clipboard-kept": "Gli appunti restano com'erano, così puoi togliere i dubbi.",
    "note.no-picture": (
        "Le opzioni di disegno richiedono una destinazione per l'immagine: aggiungi -o FILE oppure --copy."
    ),
    "error.tesseract-missing": "Tesseract non è installato. Per installarlo: {install}.",
    "error.tesseract-no-language": "A Tesseract mancano i dati per l'inglese. Per installarli: {install}.",
    "error.tesseract-hung": "Tesseract non ha risposto in tempo. Reinstallalo, oppure usa --reader network.",
    "error.tesseract-failed": "Tesseract non ha funzionato ({detail}). Reinstallalo, oppure usa --reader network.",
    "error.missing": "Non esiste un file o una cartella di nome {name}. Controlla il nome e la cartella corrente.",
    "error.unreadable": "Non si può leggere ({reason}). Controlla i permessi.",
    "error.folder": "{name} è una cartella. Indica i file che contiene, uno per volta.",
    "error.empty": "È vuoto. Salvalo o scaricalo di nuovo.",
    "error.empty-folder": "La cartella non contiene immagini, PDF o schemi. Le sottocartelle non vengono esaminate.",
    "error.unknown": "Formato sconosciuto. Usa un file JPEG, PNG, WebP, HEIC, AVIF, GIF, BMP, TIFF, PDF o di testo.",
    "error.not-a-source": (
        "Non si può leggere uno schema da {kind}. Passa un percorso, dei byte, un'immagine Pillow, un array numpy, un "
        "testo o una lista di righe."
    ),
    "error.not-a-picture": (
        "Un array di forma {shape} e tipo {dtype} non è un'immagine. Serve altezza x larghezza, con 1, 3 o 4 canali."
    ),
    "error.not-rows": "Queste righe non sono una griglia. Servono righe di pari lunghezza, con numeri, '.' e '?'.",
    "error.damaged": "Questo file {format} è troncato o danneggiato. Salvalo o scaricalo di nuovo.",
    "error.password": "Questo PDF richiede una password. Aprilo e salvane una copia senza.",
    "error.too-many-pixels": "L'immagine supera il limite di {limit} megapixel. Riducila o ritagliala.",
    "error.too-many-cells": "La griglia supera il limite di {limit} x {limit} caselle. Ritaglia un solo schema.",
    "error.too-many-pages": "Il file supera il limite di {limit} pagine. Dividilo.",
    "error.file-too-large": "Il file supera il limite di {limit} MB. Riducilo o dividilo.",
    "error.text-too-large": "Il testo supera il limite di {limit} MB. Metti un solo schema per file.",
    "error.shadowed": (
        "{path} nasconde il pacchetto '{name}' di kuromasu: rinominalo, oppure lavora in un'altra cartella."
    ),
    "error.memory": "La memoria non basta per questo file. Riducilo, oppure abbassa --jobs.",
    "error.worker-died": "Il processo che elaborava questo file è terminato, forse per poca memoria. Abbassa --jobs.",
    "error.system": "Impossibile proseguire ({reason}). Controlla il disco e la destinazione dei risultati.",
    "error.internal": "Il programma non è riuscito a elaborare questo file ({detail}). Segnalalo, allegando il file.",
    "error.clipboard-empty": "Negli appunti non c'è un'immagine né uno schema. Copiane prima uno.",
    "error.clipboard-tool": "Non si possono usare gli appunti. Su Linux installa wl-clipboard (Wayland) o xclip (X11).",
    "error.unwritable": "Non si può scrivere {name} ({reason}). Scegli un'altra destinazione con -o.",
    "error.is-input": "{name} è un file in ingresso e non viene mai sovrascritto. Scegli un altro nome con -o.",
    "error.extension": "{name} non ha l'estensione di un formato noto. Usa una di queste: {known}.",
    "error.not-encodable": "Questa immagine non si può scrivere come {format}. Scegli con -o un nome in .png.",
    "error.pages-in-one": "Un file {format} contiene una sola pagina. Sceglila con --pages, oppure usa {extension}.",
    "error.no-puzzle": "Nessuna griglia trovata: non c'è niente da disegnare o convertire.",
    "error.one-output": (
        "-o {name} contiene un solo risultato, ma i file sono {count}. Indica una cartella, con / finale."
    ),
    "error.json-and-picture": "--json e -o - usano entrambi lo standard output. Scrivi l'immagine in un file.",
    "error.picture-to-terminal": "-o - stamperebbe un'immagine sul terminale. Reindirizzala: > out.png.",
    "error.no-input": "Indica un'immagine, un PDF, un file di testo, una cartella, un link, - oppure --clipboard.",
    "error.stdin-twice": "Lo standard input si può leggere una volta sola. Indica - una sola volta.",
    "error.bad-clue": (
        "{given} non imposta un indizio. Scrivi r3c4=12, r3c4=? per un numero qualsiasi, r3c4=. per nessuno."
    ),
    "error.bad-mark": "{given} non imposta un segno. Scrivi r3c4=# per nera, r3c4=o per bianca, r3c4=. per nessuno.",
    "error.bad-size": (
        "{given} non è una dimensione. Scrivi RIGHExCOLONNE, come 9x12, entro il limite di {limit} x {limit}."
    ),
    "error.bad-corners": (
        "{given} non indica gli angoli di una griglia. Scrivi X,Y,X,Y,X,Y,X,Y, in senso orario dall'angolo in alto a "
        "sinistra."
    ),
    "error.bad-pages": "{given} non è un elenco di pagine. Scrivi 3, 2-5, 4- oppure 1,3,7-9.",
    "error.bad-choice": "{option} non può valere {given}. Scegli tra: {choices}.",
    "error.bad-number": "{option} non può valere {given}. Indica un numero maggiore di 0.",
    "error.outside": "{cell} è fuori da questa griglia {rows} x {cols}. Righe e colonne si contano da 1.",
    "error.mark-on-clue": "{cell} contiene un indizio, quindi non si può segnare. Togli l'indizio con --set {cell}=.",
    "error.corners-outside": "Gli angoli sono fuori dalla pagina, che è larga {width} e alta {height}.",
    "error.corners-page": "--corners vale per una pagina, ma ce ne sono {count}. Sceglila con --pages.",
    "error.typed-has-no-picture": "--corners serve a trovare la griglia in un'immagine, e questo è un testo. Toglilo.",
    "error.no-such-page": "La pagina {page} non esiste: l'ultima è la {count}.",
    "error.no-such-puzzle": "Lo schema {puzzle} non esiste: il file ne contiene {count}.",
    "error.which-puzzle": "Il file contiene più schemi. Indica quale correggere con --puzzle N.",
    "error.convert-several": "Il file contiene più schemi, e questo formato uno solo. Sceglilo con --puzzle N.",
    # Checks and hints: pieces
    "coach.and": "{first} e {last}",
    "coach.or": "{first} o {last}",
    "coach.more": "{first}, più altre {n}",
    "coach.span": "da {first} a {last}",
    "coach.clue": "il {number} in {cell}",
    "coach.clue.vowel": "l'{number} in {cell}",
    "coach.clue.any": "il numero ({number}) in {cell}",
    "coach.cells.one": "1 casella",
    "coach.cells.many": "{n} caselle",
    "coach.direction.0": "verso l'alto",
    "coach.direction.1": "a destra",
    "coach.direction.2": "verso il basso",
    "coach.direction.3": "a sinistra",
    "coach.is.black.one": "è nera la casella in {cells}",
    "coach.is.black.many": "sono nere le caselle in {cells}",
    "coach.is.white.one": "è bianca la casella in {cells}",
    "coach.is.white.many": "sono bianche le caselle in {cells}",
    # Steps
    "coach.step.neighbours": "Due caselle nere non hanno mai un lato in comune, quindi {result}.",
    "coach.step.neighbours.many": (
        "Due caselle nere non hanno mai un lato in comune, quindi sono bianche le {n} caselle non segnate che "
        "confinano con una nera."
    ),
    "coach.step.reached": (
        "{clue} vede già {most}, contando la propria, e non deve vederne altre in nessuna direzione. Quindi {result}."
    ),
    "coach.step.needs": (
        "{clue} può vedere al massimo {least}, contando la propria, e gli servono tutte. Quindi {result}."
    ),
    "coach.step.passage": (
        "Annerire la casella in {cell} chiuderebbe un anello con il nero in {source}, dividendo in due le caselle "
        "bianche. Quindi {result}."
    ),
    "coach.step.edge-passage": (
        "Annerire la casella in {cell} formerebbe un muro da bordo a bordo con il nero in {source}, dividendo in due "
        "le caselle bianche. Quindi {result}."
    ),
    "coach.step.lone-passage": (
        "Le caselle bianche devono formare un'unica zona, e senza quella in {cell} non possono. Quindi {result}."
    ),
    "coach.step.overshoot": (
        "Se la casella in {cell} fosse bianca, {clue} vedrebbe anche le bianche che la seguono: {count}, contando la "
        "propria, cioè troppe. Quindi {result}."
    ),
    "coach.step.stretch": (
        "{clue} può vedere al massimo {count} nelle altre tre direzioni, contando la propria, e deve vederne ancora "
        "almeno {lengths} {direction}. Quindi {result}."
    ),
    "coach.step.total": (
        "{clue} deve vedere {others} {settled}. La visuale non può fermarsi su una casella bianca, perciò restano "
        "queste possibilità: {choices}. Il conto torna solo se ne vede {lengths} {direction}. Quindi {result}."
    ),
    "coach.step.suppose.black": "Supponiamo che la casella in {cell} sia nera. Allora:",
    "coach.step.suppose.white": "Supponiamo che la casella in {cell} sia bianca. Allora:",
    "coach.step.suppose": "{opening} {links}; ma così {breach}. Quindi {result}.",
    "coach.step.search": (
        "Qui nessun ragionamento breve aiuta. Solo una ricerca per tentativi mostra che {result}: l'altra scelta "
        "finisce sempre per violare una regola."
    ),
    # The links of a chain, and its end
    "coach.link.neighbours": "{result}, per il lato in comune con il nero in {source}",
    "coach.link.reached": "{clue} vede abbastanza, perciò {result}",
    "coach.link.needs": "{clue} ha bisogno di tutto ciò che può vedere, perciò {result}",
    "coach.link.passage": "{result}, per tenere unite le caselle bianche",
    "coach.link.overshoot": "{result}, altrimenti {clue} vedrebbe {count}",
    "coach.link.stretch": "{clue} deve vedere almeno {lengths} {direction}, perciò {result}",
    "coach.link.total": "{clue} torna solo se ne vede {lengths} {direction}, perciò {result}",
    "coach.end.touching": "le caselle nere in {source} hanno un lato in comune",
    "coach.end.too-many": "{clue} vede {count}, cioè troppe",
    "coach.end.too-few": "{clue} può vedere solo {count}",
    "coach.end.cut-off": "la casella in {cell} resta separata da altre caselle bianche",
    "coach.end.no-total": (
        "{clue} deve vedere {others} {settled}, e con le possibilità che restano ({choices}) il conto non torna"
    ),
    "coach.end.stuck": "{clue} vede troppo poco, e proseguendo in qualsiasi direzione vedrebbe troppo",
    # Broken rules, and the reminders that follow them
    "coach.broken.touching": "Le caselle nere in {source} hanno un lato in comune.",
    "coach.broken.too-many": "{clue} vede già {count}, contando la propria.",
    "coach.broken.too-few": "{clue} ormai può vedere solo {count}, contando la propria.",
    "coach.broken.cut-off": "Il nero in {source} separa la casella in {cell} dal resto dello schema.",
    "coach.broken.no-white": "Tutte le caselle sono nere.",
    "coach.reminder.touching": "Ricorda: le caselle nere possono toccarsi in un angolo, mai lungo un lato.",
    "coach.reminder.own-cell": "Ricorda: un numero conta anche la propria casella.",
    "coach.reminder.stopped": "Ricorda: gli altri numeri non fermano la visuale.",
    "coach.reminder.open-end": "Ricorda: la visuale di un numero si ferma solo a una casella nera o al bordo.",
    "coach.reminder.each-way": "Ricorda: un numero conta la propria casella una volta sola, non una per direzione.",
    "coach.reminder.added": "Ricorda: i numeri che si vedono tra loro non si sommano.",
    "coach.reminder.diagonal": "Ricorda: un numero vede lungo la sua riga e la sua colonna, mai in diagonale.",
    "coach.reminder.island": "Ricorda: non ci sono isole come nel Nurikabe; le caselle bianche formano un'unica zona.",
    "coach.reminder.corner": "Ricorda: le caselle bianche si uniscono per i lati; toccarsi in un angolo non basta.",
    # The verdicts of checks and hints
    "coach.complete": "Completato: lo schema è risolto. Complimenti!",
    "coach.unmarked": "Lo schema è ancora vuoto, quindi non ci sono errori. Chiedi un suggerimento per cominciare.",
    "coach.on-track": "Sei sulla strada giusta: nessun errore finora. Caselle segnate: {done} su {cells} ({percent}%).",
    "coach.mistakes.one": "C'è 1 casella sbagliata.",
    "coach.mistakes.many": "Ci sono {n} caselle sbagliate.",
    "coach.shown.one": "C'è 1 casella sbagliata, in {cells}.",
    "coach.shown.many": "Ci sono {n} caselle sbagliate, in {cells}.",
    "coach.at-odds": "Ogni casella segnata va bene per qualche soluzione, ma nessuna soluzione le ha tutte insieme.",
    "coach.at-odds.shown": (
        "Ogni casella segnata va bene per qualche soluzione, ma nessuna ha insieme quelle in {cells}."
    ),
    "coach.how-to-show": "Per vedere dove, usa check --show.",
    "coach.correct-first": "Un suggerimento partirebbe da un errore: prima correggilo.",
    "coach.several": "Questo schema ha più di una soluzione.",
    "coach.uncertain": (
        "Il verdetto dipende da segni che non si leggono con certezza, in {cells}. Indica che cosa c'è con --mark "
        "{cell}=# (nera), =o (bianca) o =. (nessun segno), o scatta una foto più nitida."
    ),
    "coach.hint.one": "Ecco il prossimo passaggio, il più facile.",
    "coach.hint.many": "Ecco i prossimi {n} passaggi.",
    "coach.walk.one": "Manca 1 passaggio alla soluzione.",
    "coach.walk.many": "Mancano {n} passaggi alla soluzione.",
    "coach.walk.open": "Passaggi validi in ogni soluzione: {n}. Ogni casella che resta può essere bianca o nera.",
    "coach.no-step": "Non si deduce altro: ogni casella senza segno è nera in una soluzione e bianca in un'altra.",
    "coach.no-solution": (
        "Lo schema stesso non ha soluzione, quindi i segni non si possono giudicare. Controlla gli indizi in {cells}."
    ),
    "coach.timeout": "Tempo scaduto dopo {seconds:g} s. Concedine di più con --timeout.",
    "coach.places": "{spelt}",
    "coach.place.cell": "riga {line}, colonna {others}",
    "coach.place.row": "riga {line}, colonne {others}",
    "coach.place.column": "colonna {line}, righe {others}",
    "coach.place.then": "; in ",
    "coach.place.and": ", e in ",
    "coach.naming": "(r{row}c{col} sta per riga {row}, colonna {col}.)",
    "coach.implied.one": "La casella in {cells} confina con una nera, perciò è bianca.",
    "coach.implied.many": "Le caselle in {cells} confinano con una nera, perciò sono bianche.",
    "coach.settled.one": "oltre alla propria",
    "coach.settled.many": "oltre alle {n} già certe, compresa la propria",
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
    "coach.took.one": "Risolto in 1 passaggio.",
    "coach.took.many": "Risolto in {n} passaggi.",
    # The debug report
    "report.title": "Rapporto di debug",
    "report.overview": "Tutti i file",
    "report.failures": "Da controllare",
    "report.successes": "A posto",
    "report.standing.wrong": "Risposta errata",
    "report.standing.misread": "Letto male",
    "report.standing.missed": "Mancato",
    "report.standing.error": "Errore",
    "report.standing.right": "Come da etichetta",
    "report.standing.unsolved": "Non risolto",
    "report.standing.solved": "Risolto",
    "report.stage.input": "Ingresso",
    "report.stage.evidence": "Mappe della ricerca",
    "report.stage.candidates": "Griglie candidate",
    "report.stage.lattice": "Reticolo",
    "report.stage.straight": "Griglia raddrizzata",
    "report.stage.tesseract": "Tesseract",
    "report.stage.cells": "Caselle",
    "report.stage.result": "Verdetto",
    "report.about.input": "La pagina come la mostra un visualizzatore, ridotta.",
    "report.about.evidence": (
        "In magenta, ciò che vede la rete che cerca la griglia. Ogni casella deve avere un punto, e lo schema un "
        "contorno chiuso."
    ),
    "report.about.candidates": (
        "Ogni zona che sembrava una griglia. Il punteggio dice quanto è certo che le sue caselle siano di uno schema."
    ),
    "report.about.lattice": (
        "Ogni linea deve cadere su una linea stampata. Un lato spesso e arancione può essere tagliato. La tabella dice "
        "quanto è certo che lo schema finisca a ogni lato."
    ),
    "report.about.straight": "I numeri devono essere dritti, ognuno al centro della sua casella.",
    "report.about.tesseract": (
        "Proprio l'immagine che ha ricevuto. Una seconda è l'esame ravvicinato delle caselle dubbie."
    ),
    "report.about.cells": (
        "Sotto ogni ritaglio: la decisione, poi che cosa hanno detto la rete (R) e Tesseract (T) e con quanta "
        "sicurezza. – è nessun indizio, ∗ inchiostro senza nome, ? un numero qualsiasi, ■ nera e • bianca."
    ),
    "report.about.result": "Che cosa dicono le regole degli indizi, e che cosa viene disegnato.",
    "report.time": "{ms:.0f} ms",
    "report.time.shared": "nei {ms:.0f} ms della fase 3",
    "report.at-fault": "causa del problema",
    "report.began": "Il problema nasce in:",
    "report.began.guessed": "Il problema nasce probabilmente in:",
    "report.page": "Pagina {number}",
    "report.puzzle": "Schema {number}",
    "report.other": "Una griglia rimasta senza risultato",
    "report.size": "Misura",
    "report.score": "Punteggio",
    "report.fate": "Esito",
    "report.lost.too-large": "Ha troppe caselle.",
    "report.lost.no-numbers": "Non ha numeri.",
    "report.lost.weak": "Se ne vede troppo poco.",
    "report.lost.overlapped": "Lì c'è una griglia più grande o più chiara.",
    "report.was-read": "È stata letta.",
    "report.no-candidates": "Niente somigliava a una griglia.",
    "report.no-tesseract": "Tesseract non ha letto questa griglia.",
    "report.reader.network": "Rete",
    "report.reader.tesseract": "Tesseract",
    "report.reader.decided": "Decisione",
    "report.initial.network": "R",
    "report.initial.tesseract": "T",
    "report.true": "etichetta:",
    "report.flag.off": "diversa dall'etichetta",
    "report.flag.doubt": "in dubbio",
    "report.flag.repair": "corretta dalle regole",
    "report.flag.clash": "in contraddizione",
    "report.flag.set": "imposta a mano",
    "report.flag.hidden": "può nascondere qualsiasi cosa",
    "report.style.none": "nessun segno",
    "report.style.shaded": "piena",
    "report.style.dot": "puntino",
    "report.style.ring": "cerchietto",
    "report.style.tint": "tinta",
    "report.style.cross": "crocetta",
    "report.style.colour": "colore",
    "report.style.pale": "chiara",
    "report.style.grey": "grigia",
    "report.style.dash": "trattino",
    "report.try": "Che cosa provare:",
    "report.try.no-candidates": (
        "Non è stato trovato nessun gruppo di caselle. Guarda la fase 2: se lì le caselle non hanno punti, rifai la "
        "foto più da vicino e più nitida. Se i numeri si leggono, indica dov'è la griglia con --corners e --size."
    ),
    "report.try.candidates": (
        "Cerca lo schema tra i contorni numerati: la tabella della fase 3 dice che fine ha fatto. Se il contorno manca "
        "o è sbagliato, indica dov'è la griglia con --corners e --size."
    ),
    "report.try.no-numbers": (
        "È stata trovata una griglia, ma nessuna casella sembrava un numero. Se il contorno non è quello dello schema, "
        "usa --corners e --size. Se lo è, fai una foto più nitida; oppure, per un carattere insolito, esegui kuromasu "
        "train e passa il risultato con --weights."
    ),
    "report.try.lattice": (
        "Confronta le linee trovate con quelle stampate. Se parte della griglia è fuori campo, rifai la foto. Se c'è "
        "tutta, usa --size RIGHExCOLONNE, e --corners se è sbagliato anche il contorno."
    ),
    "report.try.cells": (
        "Leggi tu le caselle segnalate e indicale con --set CASELLA=NUMERO o --mark CASELLA=SEGNO. Se non si leggono, "
        "rifai la foto. Se un carattere viene letto male di continuo, esegui kuromasu train e passa il risultato con "
        "--weights."
    ),
    "report.try.no-solution": (
        "Confronta con la stampa gli indizi in contraddizione, e correggili con --set CASELLA=NUMERO. Se manca una "
        "riga o una colonna, usa --size. Se tutto è letto bene, lo schema ha un errore di stampa."
    ),
    "report.try.multiple": (
        "Cerca un indizio preso per una casella vuota, vicino alle caselle che differiscono, e indicalo con --set "
        "CASELLA=NUMERO. Se manca una riga o una colonna, usa --size. Altrimenti lo schema, così com'è stampato, ha "
        "più soluzioni."
    ),
    "report.try.timeout": (
        "Un indizio mancante rende lo schema molto più difficile: controlla prima le caselle. Poi concedi più secondi "
        "con --timeout."
    ),
    "report.try.result": (
        "Gli indizi sono quelli dell'etichetta: controlla i suoi campi count e solution. --replace-label li riscrive."
    ),
    "report.try.given": (
        "Confronta le linee trovate con quelle stampate, e controlla i valori di --size e --corners: le righe vengono "
        "prima delle colonne. Prova anche senza."
    ),
    "report.try.tesseract": (
        "Solo Tesseract ha letto male queste caselle. Escludilo con --reader network, o indicale con --set "
        "CASELLA=NUMERO."
    ),
    "report.try.overruled": (
        "Controlla le caselle segnalate, e i valori di --set e --mark. Se è l'etichetta a essere sbagliata, aggiungi "
        "--replace-label."
    ),
    "report.try.page-timeout": "Concedi più secondi con --page-timeout, oppure ritaglia la pagina attorno allo schema.",
    "report.miss.not-found": "Lo schema {size} dell'etichetta, a pagina {page}, non è stato trovato.",
    "report.miss.stray": "È stata data una risposta a uno schema che non è nell'etichetta.",
    "report.miss.extra": "Griglie con un risultato ma assenti dall'etichetta: {count}.",
    "report.miss.status": "Lo stato è {got}, ma l'etichetta chiede {wanted}.",
    "report.miss.size": "La griglia è stata presa per {got}, ma l'etichetta dice {wanted}.",
    "report.miss.slip": "Il reticolo è ruotato o spostato: dista {cells:.1f} caselle da quello dell'etichetta.",
    "report.miss.clues": "Indizi diversi dall'etichetta: {cells}.",
    "report.miss.marks": "Segni diversi dall'etichetta: {cells}.",
    "report.miss.cell": "{cell} ({true} letto come {got})",
    "report.miss.solution": "La soluzione mostrata non è quella dell'etichetta.",
    "report.miss.draft": (
        'La sua etichetta è un insuccesso che è stato salvato. Confrontala con l\'immagine, poi metti "draft" a '
        "false; oppure usa --set con --replace-label."
    ),
    "report.miss.whole": "La griglia è data per tagliata, ma l'etichetta dice che è intera.",
    "report.miss.hidden": "Per l'etichetta queste caselle sono nascoste, ma non sono in dubbio: {cells}.",
    "report.totals.results": "Schemi",
    "report.totals.labels": "Schemi etichettati",
    "report.totals.grades": "giusti {right} su {all}, mancati {missed}, letti male {misread}, errati {wrong}",
    "report.totals.stages": "Origine degli errori",
    "report.totals.accuracy": "indizi giusti {right} su {all} ({share:.1f}%)",
    "report.totals.silent": "senza lettura {count}",
    "report.totals.confusion": "{true} → {got} ({count})",
    "report.totals.confused": "vero → letto: {pairs}",
    "report.totals.files": "File",
    "report.totals.failed": "{all}, di cui {failed} da controllare",
    "report.written": "Rapporto: {path}",
    "report.label.saved": "Etichetta: {path}",
    "report.label.unsure": "Etichetta: {path}. Alcune caselle erano in dubbio: confrontala con l'immagine.",
    "report.label.kept": "{path} esiste già, e --save-label non la sovrascrive mai. Usa --replace-label.",
    "report.label.draft": (
        'Etichetta: {path}. Contiene un insuccesso: non conta come giusta finché non la controlli e metti "draft" a '
        "false."
    ),
    "report.label.old": "La vecchia etichetta è conservata in {path}",
    "report.sides.side": "Lato",
    "report.sides.border": "Bordo visto",
    "report.sides.stops": "Niente caselle oltre",
    "report.sides.ending": "La griglia",
    "report.ending.border": "finisce qui",
    "report.ending.hidden": "è nascosta",
    "report.ending.past-edge": "esce dall'immagine",
    "report.more-cells": "Altre caselle: {count}.",
    "report.files": "file: {count}",
    "report.map.centres": "Centri delle caselle",
    "report.map.borders": "Bordi esterni",
    "report.this-run": "Questa esecuzione",
    "report.since": "File rispetto a {name}",
    "report.since.files": (
        "migliorati {better}, peggiorati {worse}, con altre caselle e lo stesso esito {changed}, invariati {same}"
    ),
    "report.since.grades": "giusti {right}, mancati {missed}, letti male {misread}, errati {wrong}",
    "report.since.new": "Solo in questa esecuzione",
    "report.since.gone": "Solo in quella esecuzione",
    "report.way.better": "Migliorato",
    "report.way.worse": "Peggiorato",
    "report.way.changed": "Cambiato",
    "report.before": "prima",
    "report.after": "ora",
    "report.change.line": "{name}: {way} ({grades}).",
    "report.change.doubted": "{said} in dubbio",
    "report.change.empty": "vuota",
    "report.change.shaded": "nera",
    "report.change.unshaded": "bianca",
    "report.change.size": "Schema {number}: {before} → {after}.",
    "report.change.same": "Le caselle sono lette come prima: controlla l'etichetta e il reticolo.",
    "label.not-json": "non è JSON valido alla riga {line}, colonna {column}",
    "label.lacks": "manca {name}",
    "label.bad-value": "un valore ha il tipo o la forma sbagliati",
    "label.at": "riga {line}, {name}: {fault}",
    "label.top": "l'intero file",
    "label.not-object": "serve un oggetto tra graffe",
    "label.not-list": "serve una lista tra parentesi quadre",
    "label.not-number": "serve un numero",
    "label.not-between": "serve un numero intero da {least} a {most}",
    "label.not-flag": "serve true o false",
    "label.not-row": "serve una stringa di caselle per ogni riga",
    "label.length": "la lunghezza della lista è {got}, non {wanted}",
    "label.row-length": "la lunghezza della riga è {got}, non {wanted}",
    "label.bad-cell": "{got} non è tra {allowed}",
    "error.bad-label": (
        "{name} non è un'etichetta ({detail}). Correggila, o scrivine una nuova con debug --replace-label."
    ),
    "error.not-a-report": "{name} non è un rapporto, quindi non viene sovrascritto. Scegli un'altra cartella con -o.",
    "error.report-needs-folder": "Un rapporto è fatto di più file. Indica una cartella con -o.",
    # The server
    "serve.here": "Su questo computer: {url}",
    "serve.phone": "Su un telefono nella stessa rete: {url}",
    "serve.other": "Se non si apre, prova: {url}",
    "serve.token": "Chiunque in rete abbia questo indirizzo può usare la pagina, finché resta attiva.",
    "serve.lan": "Per usarla da un telefono, avviala con --lan.",
    "serve.no-network": "Questo computer non è in nessuna rete locale. Collegalo e riavvia.",
    "serve.stop": "Ctrl-C per fermarla.",
    "error.bad-port": "{port} non è una porta. Indicane una da 1 a 65535, oppure 0 per una libera.",
    "error.port-taken": "La porta {port} non si può usare ({reason}). Scegline un'altra con --port.",
    "error.foreign-host": "Questo server non risponde a quel nome. Usa l'indirizzo che ha stampato.",
    "error.foreign-origin": "Gli altri siti non possono usare questo server. Apri l'indirizzo che ha stampato.",
    "error.no-token": "Il codice di accesso manca o è scaduto. Inquadra di nuovo il codice QR sul computer.",
    "error.bad-parameter": "{given} non è un parametro. Scegli tra: {known}.",
    "error.busy": "Il computer è occupato con altri schemi. Riprova tra un momento.",
    "error.upload-too-large": "Il file supera il limite di {limit} MB. Riducilo o dividilo.",
    "error.upload-stalled": "Il file ha impiegato troppo ad arrivare. Controlla la connessione e riprova.",
    "error.request-timeout": (
        "Il lavoro è stato fermato dopo {seconds:g} s. Invia meno pagine o un'immagine più piccola."
    ),
    "error.blank": "In {given} manca ancora il valore. Sostituisci N con il numero vero, o con . se non c'è.",
    "error.bad-colour": "{given} non è un colore. Indica un nome CSS, come navy, oppure '#rrggbb'.",
    "error.bad-opacity": "{given} non è un'opacità. Indica un numero da 0 a 1, come 0.6.",
    "error.bad-count": "{option} non può valere {given}. Indica un numero intero maggiore di 0.",
    "error.bad-puzzle": "puzzle non può valere {given}. Indica un numero intero maggiore di 0, oppure largest.",
    "error.clipboard-hung": (
        "Gli appunti non hanno risposto entro {seconds} s. Copia di nuovo lo schema, oppure usa un file."
    ),
    "error.clipboard-refused": (
        "{tool} non ha potuto mettere l'immagine negli appunti. Usalo da un ambiente grafico, oppure scrivi un file "
        "con -o."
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
        "Il file contiene più schemi, e una soluzione guidata ne segue uno solo. Sceglilo con --puzzle N o --puzzle "
        "largest."
    ),
    "error.no-solution": "Questo risultato non contiene una soluzione: il suo stato è {status}. Solo solve ne dà una.",
    "error.not-a-binary-file": (
        "Non si può scrivere un'immagine in {kind}. Passa un percorso, oppure un file aperto con 'wb'."
    ),
    "error.text.several-links": "Il testo contiene {count} link; passali uno per argomento, o uno per file.",
    "error.text.no-format": "Il formato {name} non esiste; scegli tra {known}.",
    "error.text.too-many-lines": (
        "La griglia ha {count} righe, oltre il limite di {limit} x {limit} caselle; usa uno schema più piccolo."
    ),
    "error.text.too-many-columns": (
        "La griglia ha troppe colonne, oltre il limite di {limit} x {limit} caselle; usa uno schema più piccolo."
    ),
    "error.text.too-large": (
        "La griglia è {rows} x {cols}, oltre il limite di {limit} x {limit} caselle; usa uno schema più piccolo."
    ),
    "error.text.too-long": "Il testo supera il limite di {limit} MB; metti un solo schema per file.",
    "error.text.binary": "Non è un testo né un altro tipo di file noto; usa un'immagine, un PDF o una griglia scritta.",
    "error.text.empty": "Il testo è vuoto; scrivi la griglia riga per riga, con un punto per ogni casella vuota.",
    "error.text.no-grid": (
        "Non è un tipo di file noto e nel testo non c'è una griglia; scrivila riga per riga, con un punto per ogni "
        "casella vuota."
    ),
    "error.text.wrong-size": (
        "La riga {line}, {text}, non è né una riga intera né la dimensione della griglia {rows} x {cols} che segue; "
        "correggi l'una o l'altra, oppure togli la riga."
    ),
    "error.text.bad-cell": (
        "Alla riga {line} c'è {text} al posto di una casella; usa un numero, ? per un numero ignoto, o un punto per "
        "una casella vuota."
    ),
    "error.text.ragged": (
        "La griglia è irregolare: la riga {line} ha {count} caselle e la riga {model} ne ha {width}; mettine lo stesso "
        "numero in ogni riga, con un punto per ogni casella vuota."
    ),
    "error.text.ragged.one": (
        "La griglia è irregolare: la riga {line} ha {count} casella e la riga {model} ne ha {width}; mettine lo stesso "
        "numero in ogni riga, con un punto per ogni casella vuota."
    ),
    "error.text.second-grid": (
        "Alla riga {line} sembra iniziare una seconda griglia; metti un solo schema per file, oppure togli la riga "
        "vuota che la precede."
    ),
    "error.text.no-cells": "Una griglia {rows} x {cols} non ha caselle; controlla le dimensioni.",
    "error.text.long-number": "Il numero {text} ha più di {limit} cifre; controlla che non manchi un separatore.",
    "error.text.zero": "Nello schema c'è uno 0, ma ogni numero conta anche la propria casella; correggilo o toglilo.",
    "error.text.id.seed": (
        "Questo è un seme casuale, che solo Range sa sviluppare; copia l'ID della partita da Game > Specific."
    ),
    "error.text.id.malformed": "{text} non è l'ID di una partita di Range; copiane uno da Game > Specific.",
    "error.text.id.large-grid": (
        "Range non accetta griglie in cui la somma di righe e colonne supera {limit}; usa puzzlink."
    ),
    "error.text.id.unknown-clue": (
        "Range non ammette numeri ignoti, come quello in {cell}; impostalo, oppure usa puzzlink."
    ),
    "error.text.id.large-clue": (
        "Su questa griglia Range non accetta numeri oltre {limit}, e in {cell} c'è {clue}; correggilo."
    ),
    "error.text.id.damaged": "L'ID di Range è danneggiato a partire da {text}; copialo di nuovo.",
    "error.text.id.cut-short": "L'ID di Range è troncato alla casella {count} su {total}; copialo di nuovo per intero.",
    "error.text.id.too-many-cells": (
        "L'ID di Range ha più caselle di quante ne stiano in {rows} righe e {cols} colonne; copialo di nuovo."
    ),
    "error.text.link.too-long": (
        "Il link è troppo lungo per una griglia entro il limite di {limit} x {limit}; copialo di nuovo."
    ),
    "error.text.link.other-puzzle": (
        "Questo link è per {name}, non per Kuromasu; usa uno schema di Kuromasu (Kurodoko, Range)."
    ),
    "error.text.link.empty-range": "Il link apre Range senza uno schema; copia invece il suo link 'by game ID'.",
    "error.text.link.penpa": "I link di Penpa+ non si possono leggere; usa una schermata dello schema.",
    "error.text.link.no-puzzle": (
        "Il link non contiene uno schema, e i link non vengono mai scaricati; usa un link di puzz.link, pzv.jp o "
        "Range, oppure salva l'immagine e indica il file."
    ),
    "error.text.link.no-size": "Nel link mancano le dimensioni e le caselle; copialo di nuovo per intero.",
    "error.text.link.large-clue": "Un link non può contenere il numero {clue}; correggilo, oppure converti in text.",
    "error.text.link.damaged": "Il link è danneggiato a partire da {text}; copialo di nuovo.",
    "error.text.link.cut-short": "Il link è troncato alla casella {count} su {total}; copialo di nuovo per intero.",
    "error.text.link.too-many-cells": (
        "Il link ha più caselle di quante ne stiano in {rows} righe e {cols} colonne; copialo di nuovo."
    ),
    "error.text.link.kanpen": "Il link di Kanpen è troncato o danneggiato; copialo di nuovo per intero.",
    "error.text.pzprv3.other-puzzle": (
        "Questo file pzprv3 è per {name}, non per Kuromasu; usa uno schema di Kuromasu (Kurodoko, Range)."
    ),
    "error.text.pzprv3.no-size": "Nel file pzprv3 mancano le dimensioni alle righe 3 e 4; salvalo di nuovo.",
    "error.text.pzprv3.cut-short": "Il file pzprv3 è troncato alla riga {count} su {rows}; salvalo di nuovo.",
    "error.text.pzprv3.ragged": (
        "Nel file pzprv3 le caselle della riga {line} sono {count} anziché {cols}; salvalo di nuovo."
    ),
    "error.text.pzprv3.bad-cell": "Nel file pzprv3 la riga {line} ha la casella sconosciuta {text}; salvalo di nuovo.",
    "error.text.save.other-puzzle": (
        "Questa partita salvata è per {name}, non per Kuromasu; usa uno schema di Kuromasu (Kurodoko, Range)."
    ),
    "error.text.save.damaged": "La partita salvata è troncata o danneggiata; salvala di nuovo da Range.",
    "error.text.save.damaged-line": (
        "La partita salvata è troncata o danneggiata alla riga {line}; salvala di nuovo da Range."
    ),
    "error.text.save.bad-move": "La partita salvata contiene la mossa impossibile {text}; salvala di nuovo da Range.",
    "error.text.variant": (
        "Questo schema ha regole diverse (v:), e il programma conosce solo quelle classiche. Se valgono quelle, togli "
        "v: e riprova."
    ),
    "error.text.open-frame": (
        "La cornice della griglia non si chiude dopo la riga {line}, quindi potrebbe mancare una riga; copiala di "
        "nuovo per intero."
    ),
    "error.text.pencilbox.other-puzzle": (
        "Questo file di PencilBox è per {name}, non per Kuromasu; usa uno schema di Kuromasu (Kurodoko, Range)."
    ),
    "error.text.pencilbox.damaged": "Il file di PencilBox è troncato o danneggiato; salvalo di nuovo.",
    "error.spreadsheet": "Questo è il file di un foglio di calcolo ({format}). Salva il foglio come CSV e usa quello.",
    "error.svg": "I disegni SVG non si possono leggere. Esportalo in PNG o PDF, oppure usa una schermata.",
    "error.typed-size": (
        "Il testo ha una griglia {rows} x {cols}, che non diventa {size} togliendo righe e colonne vuote ai bordi. "
        "Correggi --size, oppure il testo."
    ),
    "error.typed-size-ambiguous": (
        "Le regole non bastano a stabilire quali righe e colonne vuote ai bordi togliere per arrivare a {size}. Togli "
        "dal testo quelle di troppo."
    ),
    "error.label.exists": (
        "{name} esiste già, quindi la correzione non è stata salvata. Usa --replace-label al posto di --save-label."
    ),
    "error.label.no-grid": (
        "Non è stata trovata una griglia intera, quindi {name} resta com'era. Usa --corners e --size."
    ),
    "error.label.no-file": (
        "Un'etichetta può stare solo accanto al file di un'immagine. Prima salvalo, oppure usa --save-label."
    ),
    "error.compare.missing": (
        "{name} non contiene summary.json. Indica a --compare la cartella di un rapporto precedente."
    ),
    "error.compare.damaged": "{name} non è il riepilogo di un rapporto, o è danneggiato. Riscrivi quel rapporto.",
    "error.compare.format": "{name} ha il formato {format}, che questa versione non legge. Riscrivi quel rapporto.",
    "error.compare.strangers": "Nessuno di questi file è in {name}. Confronta due esecuzioni sugli stessi file.",
    "error.weights.missing": (
        "Non esiste un file di pesi chiamato {name}. Controlla il nome, o creane uno con kuromasu train."
    ),
    "error.weights.unreadable": "I pesi in {name} non si possono leggere ({reason}). Controlla il file.",
    "error.weights.not-onnx": "{name} non è una rete ONNX, o è danneggiato. Crea i pesi con kuromasu train.",
    "error.weights.shape": (
        "{name} è una rete, ma non di quelle che leggono le caselle. Crea i pesi con kuromasu train."
    ),
    "error.weights.format": "{name} è stato creato per un'altra versione del lettore. Esegui di nuovo kuromasu train.",
    "error.train.extra": (
        'Per addestrare servono PyTorch e onnx, che sono nell\'extra "train": pip install "kuromasu[train]", oppure '
        'pip install ".[train]" nella cartella dei sorgenti.'
    ),
    "error.train.folder": "{name} non è una cartella. Indica la cartella con le immagini e le loro etichette.",
    "error.train.output": "{name} non può ricevere i pesi. Indica a -o un nome di file che finisca in .onnx.",
    "error.train.shipped": (
        "{name} è una delle reti fornite col programma, e non viene mai sovrascritta. Scegli un altro nome con -o."
    ),
    "error.train.font": "{name} non è un carattere. Indica un file TrueType, OpenType o WOFF.",
    "error.train.digits": "A {name} manca qualche cifra da 0 a 9. Indica un carattere che le abbia tutte.",
    "error.train.too-few": (
        "Per addestrare servono almeno due immagini etichettate, o un --font, e {name} ne ha {count}. Etichetta le "
        "immagini con debug --replace-label."
    ),
    "error.page-timeout": "{reason}",
    "error.no-steps": "Non ci sono passaggi da mostrare. {reason}",
    # On the page, these stand in for the messages of the same key
    "on-page.verdict.timeout": "Tempo scaduto: servono più di {seconds:g} s. Controlla che non manchi un indizio.",
    "on-page.verdict.no-grid": (
        "Inquadra tutta la griglia, a fuoco e con luce uniforme, oppure indica tu i suoi angoli."
    ),
    "on-page.verdict.page-timeout": (
        "Tempo scaduto: per caricare e leggere la pagina {page} servono più di {seconds:g} s. Inviane uno screenshot."
    ),
    "on-page.detail.assumed": "{style} valgono come casella {mark}, perché così tornano le regole.",
    "on-page.detail.compare": "Confronta gli indizi letti con l'immagine e tocca quelli sbagliati.",
    "on-page.detail.doubts": "",
    "on-page.coach.how-to-show": "",
    "on-page.coach.uncertain": (
        "Il verdetto dipende da segni che non si leggono con certezza: {cells}. Toccali per dire che cosa c'è."
    ),
    "on-page.coach.timeout": "Tempo scaduto dopo {seconds:g} s.",
    "on-page.error.bad-corners": "Questi angoli non delimitano una griglia. Trascina ognuno su un angolo dello schema.",
    "on-page.error.memory": "Il computer ha troppo poca memoria per questo file. Riducilo.",
    "on-page.error.worker-died": "Il lavoro su questo file si è interrotto, forse per mancanza di memoria. Riprova.",
    "on-page.error.corners-outside": "Un angolo è fuori dall'immagine. Trascina ognuno su un angolo dello schema.",
    "on-page.error.request-timeout": "Il lavoro è stato fermato dopo {seconds:g} s. Prova con un'immagine più piccola.",
    "on-page.report.try.no-candidates": (
        "Non è stato trovato nessun gruppo di caselle. Rifai la foto più da vicino e più nitida, o segna gli angoli "
        "nella pagina."
    ),
    "on-page.report.try.candidates": (
        "La tabella della fase 3 dice che fine ha fatto ogni contorno. Se lo schema non ne ha uno, segna i suoi angoli "
        "nella pagina."
    ),
    "on-page.report.try.no-numbers": (
        "Nessuna casella della griglia sembrava un numero. Fai una foto più nitida, o segna gli angoli dello schema "
        "nella pagina."
    ),
    "on-page.report.try.lattice": (
        "Se parte della griglia è fuori campo, rifai la foto. Se c'è tutta, segna i suoi angoli nella pagina."
    ),
    "on-page.report.try.given": (
        "Confronta le linee trovate con quelle stampate, e controlla gli angoli e la misura che hai indicato."
    ),
    "on-page.report.try.cells": (
        "Leggi tu le caselle segnalate e correggile nella pagina. Se non si leggono, rifai la foto."
    ),
    "on-page.report.try.no-solution": (
        "Confronta con la stampa gli indizi in contraddizione, e correggili nella pagina. Se tutto è letto bene, lo "
        "schema ha un errore di stampa."
    ),
    "on-page.report.try.multiple": (
        "Cerca un indizio preso per una casella vuota, e aggiungilo nella pagina. Se non c'è, lo schema, così com'è "
        "stampato, ha più soluzioni."
    ),
    "on-page.report.try.timeout": (
        "Un indizio mancante rende lo schema molto più difficile: controlla prima le caselle."
    ),
    "on-page.report.try.page-timeout": "Ritaglia la pagina attorno allo schema.",
    "on-page.typed.trimmed": (
        "Sono state tolte righe o colonne esterne vuote ({sides}), perché la griglia {rows} x {cols} così com'è "
        "scritta non ha un'unica soluzione."
    ),
    "on-page.typed.also-solved": (
        "Togliendo altre righe o colonne esterne vuote, ha una sola soluzione anche come {rows} x {cols}. Per giocare "
        "quella, toglile dal testo."
    ),
    # And in Python, these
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
    # The web page
    "page.tagline": "Basta una foto dello schema.",
    "page.promise": (
        "Chiedi un suggerimento, controlla i tuoi segni o guarda la soluzione. Niente viene svelato finché non lo "
        "chiedi."
    ),
    "page.camera": "Scatta una foto",
    "page.choose": "Scegli un file",
    "page.drop": "oppure trascina o incolla qui un'immagine o un PDF",
    "page.typed": "Un link, un ID di gioco o una griglia scritta",
    "page.open": "Apri",
    "page.sample": "Prova un esempio",
    "page.privacy": (
        "Le immagini vanno solo al tuo computer, che non le salva. Questo browser conserva i tuoi schemi finché non li "
        "elimini."
    ),
    "page.new": "Nuovo schema",
    "page.other-language": "English",
    "page.sending": "Invio… {percent}%",
    "page.waiting": "Il computer è occupato. In attesa…",
    "page.working.read": "Leggo lo schema…",
    "page.working.solve": "Risolvo…",
    "page.working.check": "Controllo i tuoi segni…",
    "page.working.hint": "Cerco il passo più facile…",
    "page.working.file": "Preparo…",
    "page.cancel": "Annulla",
    "page.close": "Chiudi",
    "page.retry": "Riprova",
    "page.offline": "Il computer non risponde. kuromasu serve è ancora attivo, sulla stessa rete?",
    "page.too-large": "Il file supera il limite di {limit} MB. Riducilo o dividilo.",
    "page.unreadable": "Questo file non si apre. Scegli un'immagine, un PDF o un file di testo.",
    "page.ask": "Che cosa vuoi fare?",
    "page.hint": "Aiuto",
    "page.check": "Verifica",
    "page.solve": "Risolvi",
    "page.layers": "Che cosa mostra l'immagine",
    "page.layer.result": "Risultato",
    "page.layer.read": "Come letto",
    "page.layer.original": "Originale",
    "page.status.read": "Pronto",
    "page.status.doubts": "Da ricontrollare",
    "page.status.solved": "Risolto",
    "page.status.multiple": "Più soluzioni",
    "page.status.no-solution": "Nessuna soluzione",
    "page.status.uncertain": "Incerto",
    "page.status.no-grid": "Nessuno schema trovato",
    "page.status.timeout": "Tempo scaduto",
    "page.status.hint": "Il prossimo passo",
    "page.status.on-track": "Sulla strada giusta",
    "page.status.complete": "Completato",
    "page.status.mistakes": "Qualcosa non va",
    "page.status.pending": "Ancora nessun risultato",
    "page.tap": "Tocca una casella per cambiarla.",
    "page.tap-doubts": "Tocca ogni casella in dubbio per dire che cosa c'è.",
    "page.doubts": "Caselle in dubbio",
    "page.show": "Mostrami dove",
    "page.next": "Segna e vai al prossimo",
    "page.download": "Scarica",
    "page.play": "Gioca su puzz.link",
    "page.adjust": "Indica gli angoli",
    "page.reset": "Annulla le modifiche",
    "page.report": "Rapporto di debug",
    "page.spoiler": "mostra la soluzione",
    "page.pick": "Scegli uno schema",
    "page.puzzle": "Schema {number}",
    "page.page": "Pagina",
    "page.of": "di {count}",
    "page.earlier": "Pagina precedente",
    "page.later": "Pagina successiva",
    "page.picture": "La tua immagine",
    "page.grid": "Lo schema. Le frecce spostano, Invio apre una casella, e cifre, #, o oppure Canc la cambiano.",
    "page.cell": "Riga {row}, colonna {col}",
    "page.value.#": "Nera",
    "page.value.o": "Bianca",
    "page.value..": "Vuota",
    "page.value.?": "Numero ignoto",
    "page.clue": "Indizio",
    "page.mark": "Il tuo segno",
    "page.may-be": "In dubbio. Può essere:",
    "page.in-doubt": "in dubbio",
    "page.is-wrong": "sbagliata",
    "page.should-be": "deve essere: {value}",
    "page.undo": "Annulla",
    "page.corners": "Dov'è la griglia?",
    "page.corners.how": "Trascina ogni anello su un angolo della griglia e conta righe e colonne.",
    "page.corner": "Angolo {number}. Le frecce lo spostano, più in fretta con Maiusc.",
    "page.rows": "Righe",
    "page.cols": "Colonne",
    "page.done": "Leggi questa griglia",
    "page.text": "Schema scritto",
    "page.recent": "Schemi recenti",
    "page.forget": "Elimina {name}",
    "page.forgotten": "Hai eliminato {name}.",
    "page.unstored": (
        "Questo browser non può conservare lo schema: la sua memoria è piena o disattivata. Il tuo lavoro resta finché "
        "non chiudi o ricarichi la pagina."
    ),
    "page.newer": "Lo schema è stato salvato da una versione più recente di kuromasu. Usa quella, oppure eliminalo.",
    "page.lost": "Il computer non trova più questa griglia nell'immagine. Indica gli angoli per continuare.",
    "page.no-puzzle-in": "{name}: nessuno schema trovato, quindi resta aperto il tuo.",
    "page.open-anyway": "Apri comunque",
    "page.dismiss": "Chiudi l'avviso",
    "page.stop": "Interrompi",
    "page.redo": "Ripristina",
    "page.zoom": "Zoom",
    "page.as-read": "Torna a ciò che è stato letto",
    "page.no-clue": "Qui non c'è un indizio",
    "page.probably": "Forse {number}",
    "page.illegible": "Coperta o illeggibile",
    "page.pending": "Le tue modifiche sono al sicuro. Il computer non ha ancora visto le ultime.",
    "page.update": "Aggiorna il risultato",
    "page.retake": "Rifai la foto",
    "page.searched": "Nelle pagine da {first} a {last} (su {count}) non c'è nessuno schema.",
    "page.search": "Cerca nelle pagine successive",
    "page.what": "Che cosa scaricare",
    "page.what.this": "Questo schema, com'è adesso",
    "page.what.answered": "I risultati che ho chiesto ({count})",
    "page.what.all": "Tutti gli schemi del file, risolti",
    "page.what.walkthrough": "Tutti i passaggi, da qui alla fine",
    "page.automatic": "Auto",
    "page.view": "Vista",
    "page.view.original": "Immagine intera",
    "page.view.crop": "Solo la griglia",
    "page.view.straight": "Raddrizzata",
    "page.view.clean": "Ridisegnata",
    "page.format": "Formato",
    "page.style": "Caselle nere",
    "page.style.fill": "Piene",
    "page.style.hatch": "Tratteggiate",
    "page.style.outline": "Contornate",
    "page.color": "Colore",
    "page.color.black": "Nero",
    "page.color.blue": "Blu",
    "page.color.red": "Rosso",
    "page.color.green": "Verde",
    "page.color.yellow": "Giallo",
    "page.opacity": "Opacità",
    "page.coordinates": "Coordinate",
    "page.caption": "Didascalia",
    "page.save": "Salva",
    "page.share": "Condividi",
    "page.share.ready": "Pronto: condividi",
    "page.unsolved": "{name}: schemi non risolti con certezza: {count}.",
    # The command line's help
    "help.description": "Risolve uno schema di Kuromasu da una foto, uno screenshot, un PDF o un testo.",
    "help.examples": (
        "esempi:\n"
        "  kuromasu foto.jpg                    lo risolve e scrive foto.solved.jpg\n"
        "  kuromasu solve libro.pdf --pages 2-5\n"
        "  kuromasu hint foto.jpg -o aiuto.jpg\n"
        "  kuromasu COMANDO --help"
    ),
    "help.version": "mostra la versione ed esce",
    "help.commands": "comandi",
    "help.commands.value": "COMANDO",
    "help.command-first": "prima del comando può stare solo --lang, scritto per intero",
    "help.command.solve": "stampa ogni soluzione e la disegna sull'immagine",
    "help.command.read": "stampa la griglia dei numeri così come appare, senza l'aiuto delle regole",
    "help.command.hint": "suggerisce e spiega la mossa più facile, a partire dalle caselle già segnate",
    "help.command.check": "dice se le caselle segnate finora sono giuste",
    "help.command.convert": "stampa lo schema nel formato di un altro programma",
    "help.command.debug": "scrive un rapporto su ogni fase del riconoscimento",
    "help.command.serve": "avvia la pagina web",
    "help.command.walkthrough": "mostra come si arriva alla soluzione, con un'immagine per passaggio",
    "help.command.completion": "stampa lo script con cui la shell completa comandi e opzioni",
    "help.command.train": "affina il lettore su immagini etichettate e caratteri",
    "help.inputs": "immagine, PDF, file di testo, cartella, link o ID di partita, oppure - per lo standard input",
    "help.clipboard": "prende dagli appunti un'immagine, un testo o i file copiati",
    "help.pages": "solo queste pagine di un PDF o di un TIFF",
    "help.puzzle": "solo lo schema numero N del file, o quello con più caselle",
    "help.reader": "chi legge le cifre (predefinito: both, cioè entrambi)",
    "help.timeout": "secondi per ogni schema (predefinito: 30)",
    "help.jobs": "processi in parallelo (predefinito: uno per core, al massimo 8)",
    "help.lang": "la lingua dei messaggi (predefinita: quella del sistema)",
    "help.overruling": "correggere la lettura (righe e colonne si contano da 1)",
    "help.set": "un indizio: un numero, ? oppure . (nessuno)",
    "help.mark": "un segno: #, o oppure . (nessuno)",
    "help.size": "le dimensioni della griglia",
    "help.size.value": "RIGHExCOLONNE",
    "help.corners": "i suoi quattro angoli, in senso orario da quello in alto a sinistra",
    "help.to": "il formato",
    "help.output": "l'immagine: un file, una cartella/ oppure -",
    "help.output.solve": (
        "l'immagine: un file, una cartella/ oppure - (predefinita: NOME.solved.EST qui; nessuna per un testo)"
    ),
    "help.output.walkthrough": (
        "un file .gif, .pdf o .html, una cartella/ di immagini, oppure - (predefinito: NOME.walkthrough.gif, qui)"
    ),
    "help.no-image": "non scrive alcuna immagine",
    "help.all": "tutti i passaggi fino alla fine",
    "help.show": "indica le caselle sbagliate",
    "help.json": "stampa un record per riga, e nient'altro",
    "help.debug.output": "la cartella per index.html, summary.json e le immagini",
    "help.debug.save-label": "salva ciò che è stato letto in DIR/NOME.json, se non esiste già",
    "help.debug.json": "stampa i record, e il riepilogo sullo standard error",
    "help.debug.compare": "mostra anche che cosa è migliorato e peggiorato rispetto a quel rapporto",
    "help.debug.replace-label": (
        "salva ciò che è stato letto come etichetta accanto all'immagine; quella vecchia resta in DIR"
    ),
    "help.debug.read": "leggi soltanto i numeri, senza l'aiuto delle regole",
    "help.debug.no-marks": "non confrontare i segni delle etichette",
    "help.serve.port": "predefinita: {port}, oppure una libera se è occupata",
    "help.serve.lan": "la apre alla rete locale, protetta da un token casuale",
    "help.serve.timeout": "il massimo di secondi per uno schema (predefinito: 30)",
    "help.serve.lang": "la lingua di questo terminale e dei record dell'API",
    "help.completion.shell": "la shell",
    "help.page-timeout": "secondi per caricare e leggere una pagina (predefinito: 60)",
    "help.steps": "i prossimi N passaggi",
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
    "help.example.debug": "  kuromasu debug foto.jpg -o rapporto\n  kuromasu debug foto -o nuovo --compare vecchio",
    "help.example.serve": "  kuromasu serve --lan",
    "help.example.completion": '  eval "$(kuromasu completion bash)"\n  kuromasu completion fish | source',
    "help.example.train": "  kuromasu train foto -o mio.onnx\n  kuromasu solve foto.jpg --weights mio.onnx",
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
    "help.exit.debug": (
        "  0    ogni file è risolto, o concorda con la sua etichetta; con --compare, nessuno è peggiorato\n"
        "  1    almeno uno no; con --compare, almeno uno è peggiorato"
    ),
    "help.exit.serve": "  0    terminato normalmente",
    "help.exit.completion": "  0    lo script è stato stampato",
    "help.exit.train": "  0    i pesi sono stati scritti",
    "help.weights": "un'altra rete per leggere le caselle, creata con train",
    "help.train.folder.value": "CARTELLA",
    "help.train.folder": "immagini, ognuna con la sua etichetta NOME.json",
    "help.train.output": "il file per i nuovi pesi",
    "help.train.font": "un carattere da imparare; ripetibile",
    "help.train.steps": "durata dell'addestramento (predefinita: {steps})",
    "help.train.seed": "sceglie le immagini tenute da parte e gli esempi (predefinito: 1)",
    "help.train.jobs": "thread (predefinito: uno per core, al massimo 8)",
    # argparse's own phrases. It looks them up by their English, which must therefore stay as argparse has it
    "argparse.usage": "uso: ",
    "argparse.positional": "argomenti",
    "argparse.options": "opzioni",
    "argparse.help": "mostra questo aiuto ed esce",
    "argparse.error": "%(prog)s: errore: %(message)s\n",
    "argparse.argument": "argomento %(argument_name)s: %(message)s",
    "argparse.unrecognized": "argomenti sconosciuti: %s",
    "argparse.required": "mancano questi argomenti: %s",
    "argparse.not-allowed": "non si può usare insieme a %s",
    "argparse.ignored": "non accetta un valore, ma è stato dato %r",
    "argparse.expected-one": "manca il valore",
    "argparse.ambiguous": "opzione ambigua: %(option)s può indicare %(matches)s",
    "argparse.invalid-value": "valore non valido: %(value)r",
    "argparse.invalid-choice": "scelta non valida: %(value)r (scegli tra %(choices)s)",
    # The system's reasons, by their names in errno
    "system.EACCES": "Permesso negato",
    "system.EPERM": "Operazione non permessa",
    "system.ENOENT": "File o cartella inesistente",
    "system.EEXIST": "Il file esiste già",
    "system.ENOTDIR": "Non è una cartella",
    "system.EISDIR": "È una cartella",
    "system.ENOSPC": "Spazio esaurito sul disco",
    "system.EDQUOT": "Quota del disco superata",
    "system.EROFS": "File system in sola lettura",
    "system.EFBIG": "File troppo grande",
    "system.ENAMETOOLONG": "Nome del file troppo lungo",
    "system.ELOOP": "Troppi livelli di collegamenti simbolici",
    "system.EIO": "Errore di lettura o scrittura",
    "system.EPIPE": "Il programma che leggeva si è chiuso",
    "system.EBADF": "Descrittore di file non valido",
    "system.EINVAL": "Argomento non valido",
    "system.ENXIO": "Dispositivo o indirizzo inesistente",
    "system.EBUSY": "Dispositivo o risorsa occupata",
    "system.EMFILE": "Troppi file aperti",
    "system.ENOMEM": "Memoria insufficiente",
    "system.EAGAIN": "Risorsa momentaneamente non disponibile",
    "system.EADDRINUSE": "Indirizzo già in uso",
    "system.EADDRNOTAVAIL": "Indirizzo non disponibile",
}
