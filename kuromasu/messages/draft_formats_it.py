"""Italian: typed grids, links and files."""

MESSAGES = {
    "error.text.several-links": "Il testo contiene {count} link; passali uno per argomento, o uno per file.",
    "error.text.no-format": "Il formato {name} non esiste; scegli tra {known}.",
    "error.text.too-many-lines": "La griglia ha {count} righe, oltre il limite di {limit} x {limit} caselle; usa uno "
    "schema più piccolo.",
    "error.text.too-many-columns": "La griglia ha troppe colonne, oltre il limite di {limit} x {limit} caselle; usa "
    "uno schema più piccolo.",
    "error.text.too-large": "La griglia è {rows} x {cols}, oltre il limite di {limit} x {limit} caselle; usa uno "
    "schema più piccolo.",
    "error.text.too-long": "Il testo supera il limite di {limit} MB; metti un solo schema per file.",
    "error.text.binary": "Non è un testo né un altro tipo di file noto; usa un'immagine, un PDF o una griglia scritta.",
    "error.text.empty": "Il testo è vuoto; scrivi la griglia riga per riga, con un punto per ogni casella vuota.",
    "error.text.no-grid": "Non è un tipo di file noto e nel testo non c'è una griglia; scrivila riga per riga, con un"
    " punto per ogni casella vuota.",
    "error.text.wrong-size": "La riga {line}, {text}, non è né una riga intera né la dimensione della griglia {rows} "
    "x {cols} che segue; correggi l'una o l'altra, oppure togli la riga.",
    "error.text.bad-cell": "Alla riga {line} c'è {text} al posto di una casella; usa un numero, ? per un numero "
    "ignoto, o un punto per una casella vuota.",
    "error.text.ragged": "La griglia è irregolare: la riga {line} ha {count} caselle e la riga {model} ne ha {width};"
    " mettine lo stesso numero in ogni riga, con un punto per ogni casella vuota.",
    "error.text.ragged.one": "La griglia è irregolare: la riga {line} ha {count} casella e la riga {model} ne ha "
    "{width}; mettine lo stesso numero in ogni riga, con un punto per ogni casella vuota.",
    "error.text.second-grid": "Alla riga {line} sembra iniziare una seconda griglia; metti un solo schema per file, "
    "oppure togli la riga vuota che la precede.",
    "error.text.no-cells": "Una griglia {rows} x {cols} non ha caselle; controlla le dimensioni.",
    "error.text.long-number": "Il numero {text} ha più di {limit} cifre; controlla che non manchi un separatore.",
    "error.text.zero": "Nello schema c'è uno 0, ma ogni numero conta anche la propria casella; correggilo o toglilo.",
    "error.text.id.seed": "Questo è un seme casuale, che solo Range sa sviluppare; copia l'ID della partita da Game >"
    " Specific.",
    "error.text.id.malformed": "{text} non è l'ID di una partita di Range; copiane uno da Game > Specific.",
    "error.text.id.large-grid": "Range non accetta griglie in cui la somma di righe e colonne supera {limit}; usa "
    "puzzlink.",
    "error.text.id.unknown-clue": "Range non ammette numeri ignoti, come quello in {cell}; impostalo, oppure usa "
    "puzzlink.",
    "error.text.id.large-clue": "Su questa griglia Range non accetta numeri oltre {limit}, e in {cell} c'è {clue}; "
    "correggilo.",
    "error.text.id.damaged": "L'ID di Range è danneggiato a partire da {text}; copialo di nuovo.",
    "error.text.id.cut-short": "L'ID di Range è troncato alla casella {count} su {total}; copialo di nuovo per intero.",
    "error.text.id.too-many-cells": "L'ID di Range ha più caselle di quante ne stiano in {rows} righe e {cols} "
    "colonne; copialo di nuovo.",
    "error.text.link.too-long": "Il link è troppo lungo per una griglia entro il limite di {limit} x {limit}; copialo"
    " di nuovo.",
    "error.text.link.other-puzzle": "Questo link è per {name}, non per Kuromasu; usa uno schema di Kuromasu "
    "(Kurodoko, Range).",
    "error.text.link.empty-range": "Il link apre Range senza uno schema; copia invece il suo link 'by game ID'.",
    "error.text.link.penpa": "I link di Penpa+ non si possono leggere; usa una schermata dello schema.",
    "error.text.link.no-puzzle": "Il link non contiene uno schema, e i link non vengono mai scaricati; usa un link di"
    " puzz.link, pzv.jp o Range, oppure salva l'immagine e indica il file.",
    "error.text.link.no-size": "Nel link mancano le dimensioni e le caselle; copialo di nuovo per intero.",
    "error.text.link.large-clue": "Un link non può contenere il numero {clue}; correggilo, oppure converti in text.",
    "error.text.link.damaged": "Il link è danneggiato a partire da {text}; copialo di nuovo.",
    "error.text.link.cut-short": "Il link è troncato alla casella {count} su {total}; copialo di nuovo per intero.",
    "error.text.link.too-many-cells": "Il link ha più caselle di quante ne stiano in {rows} righe e {cols} colonne; "
    "copialo di nuovo.",
    "error.text.pzprv3.other-puzzle": "Questo file pzprv3 è per {name}, non per Kuromasu; usa uno schema di Kuromasu "
    "(Kurodoko, Range).",
    "error.text.pzprv3.no-size": "Nel file pzprv3 mancano le dimensioni alle righe 3 e 4; salvalo di nuovo.",
    "error.text.pzprv3.cut-short": "Il file pzprv3 è troncato alla riga {count} su {rows}; salvalo di nuovo.",
    "error.text.pzprv3.ragged": "Nel file pzprv3 le caselle della riga {line} sono {count} anziché {cols}; salvalo di"
    " nuovo.",
    "error.text.pzprv3.bad-cell": "Nel file pzprv3 la riga {line} ha la casella sconosciuta {text}; salvalo di nuovo.",
    "error.text.save.other-puzzle": "Questa partita salvata è per {name}, non per Kuromasu; usa uno schema di "
    "Kuromasu (Kurodoko, Range).",
    "error.text.save.damaged": "La partita salvata è troncata o danneggiata; salvala di nuovo da Range.",
    "error.text.save.damaged-line": "La partita salvata è troncata o danneggiata alla riga {line}; salvala di nuovo "
    "da Range.",
    "error.text.save.bad-move": "La partita salvata contiene la mossa impossibile {text}; salvala di nuovo da Range.",
    "error.text": None,
    "error.not-convertible": None,
    "error.text.variant": "Questo schema ha regole diverse (v:), e il programma conosce solo quelle classiche. Se "
    "valgono quelle, togli v: e riprova.",
    "error.text.open-frame": "La cornice della griglia non si chiude dopo la riga {line}, quindi potrebbe mancare una"
    " riga; copiala di nuovo per intero.",
    "error.text.link.kanpen": "Il link di Kanpen è troncato o danneggiato; copialo di nuovo per intero.",
    "error.text.pencilbox.other-puzzle": "Questo file di PencilBox è per {name}, non per Kuromasu; usa uno schema di "
    "Kuromasu (Kurodoko, Range).",
    "error.text.pencilbox.damaged": "Il file di PencilBox è troncato o danneggiato; salvalo di nuovo.",
    "error.spreadsheet": "Questo è il file di un foglio di calcolo ({format}). Salva il foglio come CSV e usa quello.",
    "error.svg": "I disegni SVG non si possono leggere. Esportalo in PNG o PDF, oppure usa una schermata.",
    "error.typed-has-no-picture": "--corners serve a trovare la griglia in un'immagine, e questo è un testo. Toglilo.",
    "error.typed-size": "Il testo ha una griglia {rows} x {cols}, che non diventa {size} togliendo righe e colonne "
    "vuote ai bordi. Correggi --size, oppure il testo.",
    "error.typed-size-ambiguous": "Le regole non bastano a stabilire quali righe e colonne vuote ai bordi togliere "
    "per arrivare a {size}. Togli dal testo quelle di troppo.",
    "typed.trimmed": "Sono state tolte righe o colonne vuote ai bordi ({sides}), perché la griglia {rows} x {cols} "
    "così com'è scritta non ha un'unica soluzione; --size {rows}x{cols} le mantiene.",
    "typed.side.top": "{count} in alto",
    "typed.side.right": "{count} a destra",
    "typed.side.bottom": "{count} in basso",
    "typed.side.left": "{count} a sinistra",
    "typed.also-solved": "Togliendo altre righe o colonne vuote ai bordi ha un'unica soluzione anche come {rows} x "
    "{cols}; --size {rows}x{cols} sceglie questa lettura.",
    "typed.skipped": "La riga {line} è stata considerata un titolo o una nota, non parte della griglia.",
    "typed.spare": "Così com'è scritta, la griglia non ha un'unica soluzione. Ne ha una senza alcune righe o colonne "
    "vuote ai bordi; --size {rows}x{cols} le toglie.",
}
