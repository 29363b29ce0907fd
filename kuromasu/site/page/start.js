// Starts the static site: the same page, and then what only an installed app has.

import("./app.js").catch(() => document.body.classList.add("broken"));
