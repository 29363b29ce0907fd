// Whatever stops the page from starting, it says so: index.html has the words, as the catalogues may be out of reach.

import("./main.js").catch(() => document.body.classList.add("broken"));
