// Starts the page. If that fails, index.html says so in its own words, since the translations may not have loaded.

import("./main.js").catch(() => document.body.classList.add("broken"));
