MESSAGES: dict[str, str | None] = {
    "report.standing.failed": None,
    "report.standing.fine": None,
    "label.bad-size": None,
    "label.bad-marks": None,
    "report.standing.unsolved": "Non risolto",
    "report.standing.solved": "Risolto",
    "report.began.guessed": "Il problema nasce probabilmente in:",
    "report.flag.hidden": "può nascondere qualsiasi cosa",
    "report.more-cells": "Altre caselle: {count}.",
    "report.files": "file: {count}",
    "report.map.centres": "Centri delle caselle",
    "report.map.borders": "Bordi esterni",
    "report.about.evidence": (
        "In magenta, ciò che vede la rete che cerca la griglia. Ogni casella deve avere un punto, e lo schema un "
        "contorno chiuso."
    ),
    "report.about.lattice": (
        "Ogni linea deve cadere su una linea stampata. Un lato spesso e arancione può essere tagliato. La "
        "tabella dice quanto è certo che lo schema finisca a ogni lato."
    ),
    "report.sides.stops": "Niente caselle oltre",
    "report.sides.ending": "La griglia",
    "report.ending.hidden": "è nascosta",
    "report.try.no-candidates": (
        "Non è stato trovato nessun gruppo di caselle. Guarda la fase 2: se lì le caselle non hanno punti, rifai "
        "la foto più da vicino e più nitida. Se i numeri si leggono, indica dov'è la griglia con --corners e "
        "--size."
    ),
    "report.try.candidates": (
        "Cerca lo schema tra i contorni numerati: la tabella della fase 3 dice che fine ha fatto. Se il contorno "
        "manca o è sbagliato, indica dov'è la griglia con --corners e --size."
    ),
    "report.try.no-numbers": (
        "È stata trovata una griglia, ma nessuna casella sembrava un numero. Se il contorno non è quello dello "
        "schema, usa --corners e --size. Se lo è, fai una foto più nitida; oppure, per un carattere insolito, "
        "esegui kuromasu train e passa il risultato con --weights."
    ),
    "report.try.lattice": (
        "Confronta le linee trovate con quelle stampate. Se parte della griglia è fuori campo, rifai la foto. Se "
        "c'è tutta, usa --size RIGHExCOLONNE, e --corners se è sbagliato anche il contorno."
    ),
    "report.try.given": (
        "Confronta le linee trovate con quelle stampate, e controlla i valori di --size e --corners: le righe "
        "vengono prima delle colonne. Prova anche senza."
    ),
    "report.try.cells": (
        "Leggi tu le caselle segnalate e indicale con --set CASELLA=NUMERO o --mark CASELLA=SEGNO. Se non si "
        "leggono, rifai la foto. Se un carattere viene letto male di continuo, esegui kuromasu train e passa il "
        "risultato con --weights."
    ),
    "report.try.tesseract": (
        "Solo Tesseract ha letto male queste caselle. Escludilo con --reader network, o indicale con --set "
        "CASELLA=NUMERO."
    ),
    "report.try.overruled": (
        "Controlla le caselle segnalate, e i valori di --set e --mark. Se è l'etichetta a essere sbagliata, "
        "aggiungi --replace-label."
    ),
    "report.try.no-solution": (
        "Confronta con la stampa gli indizi in contraddizione, e correggili con --set CASELLA=NUMERO. Se manca "
        "una riga o una colonna, usa --size. Se tutto è letto bene, lo schema ha un errore di stampa."
    ),
    "report.try.multiple": (
        "Cerca un indizio preso per una casella vuota, vicino alle caselle che differiscono, e indicalo con "
        "--set CASELLA=NUMERO. Se manca una riga o una colonna, usa --size. Altrimenti lo schema, così com'è "
        "stampato, ha più soluzioni."
    ),
    "report.try.timeout": (
        "Un indizio mancante rende lo schema molto più difficile: controlla prima le caselle. Poi concedi più "
        "secondi con --timeout."
    ),
    "report.try.page-timeout": (
        "Concedi più secondi con --page-timeout, oppure ritaglia la pagina attorno allo schema."
    ),
    "report.try.result": (
        "Gli indizi sono quelli dell'etichetta: controlla i suoi campi count e solution. --replace-label li riscrive."
    ),
    "on-page.report.try.no-candidates": (
        "Non è stato trovato nessun gruppo di caselle. Rifai la foto più da vicino e più nitida, o segna gli "
        "angoli nella pagina."
    ),
    "on-page.report.try.candidates": (
        "La tabella della fase 3 dice che fine ha fatto ogni contorno. Se lo schema non ne ha uno, segna i suoi "
        "angoli nella pagina."
    ),
    "on-page.report.try.no-numbers": (
        "Nessuna casella della griglia sembrava un numero. Fai una foto più nitida, o segna gli angoli dello "
        "schema nella pagina."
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
        "Confronta con la stampa gli indizi in contraddizione, e correggili nella pagina. Se tutto è letto bene, "
        "lo schema ha un errore di stampa."
    ),
    "on-page.report.try.multiple": (
        "Cerca un indizio preso per una casella vuota, e aggiungilo nella pagina. Se non c'è, lo schema, così "
        "com'è stampato, ha più soluzioni."
    ),
    "on-page.report.try.timeout": (
        "Un indizio mancante rende lo schema molto più difficile: controlla prima le caselle."
    ),
    "on-page.report.try.page-timeout": "Ritaglia la pagina attorno allo schema.",
    "report.miss.draft": (
        'La sua etichetta è un insuccesso che è stato salvato. Confrontala con l\'immagine, poi metti "draft" a '
        "false; oppure usa --set con --replace-label."
    ),
    "report.miss.whole": "La griglia è data per tagliata, ma l'etichetta dice che è intera.",
    "report.miss.hidden": "Per l'etichetta queste caselle sono nascoste, ma non sono in dubbio: {cells}.",
    "report.totals.files": "File",
    "report.totals.failed": "{all}, di cui {failed} da controllare",
    "report.totals.results": "Schemi",
    "report.totals.labels": "Schemi etichettati",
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
    "report.label.unsure": "Etichetta: {path}. Alcune caselle erano in dubbio: confrontala con l'immagine.",
    "report.label.draft": (
        "Etichetta: {path}. Contiene un insuccesso: non conta come giusta finché non la controlli e metti "
        '"draft" a false.'
    ),
    "report.label.kept": "{path} esiste già, e --save-label non la sovrascrive mai. Usa --replace-label.",
    "report.label.old": "La vecchia etichetta è conservata in {path}",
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
    "error.weights.format": (
        "{name} è stato creato per un'altra versione del lettore. Esegui di nuovo kuromasu train."
    ),
    "error.train.extra": (
        'Per addestrare servono PyTorch e onnx, che sono nell\'extra "train": pip install "kuromasu[train]", '
        'oppure pip install ".[train]" nella cartella dei sorgenti.'
    ),
    "error.train.folder": "{name} non è una cartella. Indica la cartella con le immagini e le loro etichette.",
    "error.train.output": "{name} non può ricevere i pesi. Indica a -o un nome di file che finisca in .onnx.",
    "error.train.shipped": (
        "{name} è una delle reti fornite col programma, e non viene mai sovrascritta. Scegli un altro nome con -o."
    ),
    "error.train.font": "{name} non è un carattere. Indica un file TrueType, OpenType o WOFF.",
    "error.train.digits": "A {name} manca qualche cifra da 0 a 9. Indica un carattere che le abbia tutte.",
    "error.train.too-few": (
        "Per addestrare servono almeno due immagini etichettate, o un --font, e {name} ne ha {count}. Etichetta "
        "le immagini con debug --replace-label."
    ),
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
    "cli.step": "passo",
    "help.weights": "un'altra rete per leggere le caselle, creata con train",
    "help.debug.output": "la cartella per index.html, summary.json e le immagini",
    "help.debug.compare": "mostra anche che cosa è migliorato e peggiorato rispetto a quel rapporto",
    "help.debug.replace-label": (
        "salva ciò che è stato letto come etichetta accanto all'immagine; quella vecchia resta in DIR"
    ),
    "help.debug.read": "leggi soltanto i numeri, senza l'aiuto delle regole",
    "help.debug.no-marks": "non confrontare i segni delle etichette",
    "help.example.debug": "  kuromasu debug foto.jpg -o rapporto\n  kuromasu debug foto -o nuovo --compare vecchio",
    "help.exit.debug": (
        "  0    ogni file è risolto, o concorda con la sua etichetta; con --compare, nessuno è peggiorato\n  1 "
        "   almeno uno no; con --compare, almeno uno è peggiorato"
    ),
    "help.command.train": "affina il lettore su immagini etichettate e caratteri",
    "help.example.train": "  kuromasu train foto -o mio.onnx\n  kuromasu solve foto.jpg --weights mio.onnx",
    "help.exit.train": "  0    i pesi sono stati scritti",
    "help.train.folder.value": "CARTELLA",
    "help.train.folder": "immagini, ognuna con la sua etichetta NOME.json",
    "help.train.output": "il file per i nuovi pesi",
    "help.train.font": "un carattere da imparare; ripetibile",
    "help.train.steps": "durata dell'addestramento (predefinita: {steps})",
    "help.train.seed": "sceglie le immagini tenute da parte e gli esempi (predefinito: 1)",
    "help.train.jobs": "thread (predefinito: uno per core, al massimo 8)",
}
