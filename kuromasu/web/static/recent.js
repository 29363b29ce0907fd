// The start screen's list of the books that the device keeps.

import { Book, titleOf } from "./book.js";
import { $, html, refill, showIf } from "./dom.js";
import { go } from "./route.js";
import { summaries } from "./store.js";
import { tell } from "./tasks.js";
import { lang, say } from "./words.js";

export async function drawRecent() {
  const books = await summaries();
  refill($("books"), books.map(entry));
  showIf({ recent: books.length });
}

function entry({ id, name, thumbnail, size, page, pages, used }) {
  const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
  const when = new Date(used).toLocaleString(locale, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  const facts = [size?.join(" × "), pages > 1 && `${say("page")} ${page} ${say("of", { count: pages })}`, when];
  return html(
    "li",
    {},
    html(
      "button",
      { "data-key": id, onclick: () => go({ book: id }) },
      html("img", { src: thumbnail, alt: "" }),
      html("span", {}, html("b", {}, titleOf(name)), html("small", {}, facts.filter(Boolean).join(" · "))),
    ),
    html(
      "button",
      {
        class: "quiet",
        "data-key": `forget-${id}`,
        "aria-label": say("forget", { name: titleOf(name) }),
        onclick: () => forget(id, name),
      },
      "✕",
    ),
  );
}

async function forget(id, name) {
  const restore = await Book.forget(id);
  const run = async () => {
    await restore();
    tell(null);
  };
  tell({ message: say("forgotten", { name: titleOf(name) }), action: { label: "undo", run }, plain: true });
}
