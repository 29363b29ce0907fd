// The start screen's list of the books that the device keeps, with Export and Import.

import { exported, imported } from "./archive.js";
import { Book, titleOf } from "./book.js";
import { $, html, refill, save, showIf, svg } from "./dom.js";
import { go, route } from "./route.js";
import { isRefused, summaries } from "./store.js";
import { attempt, tell } from "./tasks.js";
import { lang, say } from "./words.js";

/** `resume` gets the summary of a file that has yet to be read. */
export async function drawRecent(resume) {
  const books = await summaries().catch(() => null);
  refill($("books"), books?.map((summary) => entry(summary, resume)) ?? [html("li", {}, say("storage.broken"))]);
  showIf({ recent: $("books").children.length, export: books?.length });
}

export function exportAll() {
  attempt("archive", say("export"), async (signal) => save(await exported(signal)));
}

export function importFrom(file) {
  if (route.book) go({}); // the open book may be among them
  attempt("archive", file.name, async (signal) => {
    const counts = await imported(file, signal);
    const told = ["added", "known", "damaged", "refused"].filter((kind) => kind === "added" || counts[kind]);
    const message = told.map((kind) => say(`import.${kind}`, { count: counts[kind] })).join(" ");
    tell({ message, plain: !counts.damaged && !counts.refused });
  });
}

function entry(summary, resume) {
  const { id, name, thumbnail, size, page, pages, used, unread } = summary;
  const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
  const when = new Date(used).toLocaleString(locale, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  const facts = [
    isRefused(id) && say("unsaved"),
    unread && say("unread"),
    size?.join(" × "),
    pages > 1 && `${say("page")} ${page} ${say("of", { count: pages })}`,
    when,
  ];
  return html(
    "li",
    {},
    html(
      "button",
      { "data-key": id, onclick: () => (unread ? resume(summary) : go({ book: id })) },
      thumbnail ? html("img", { src: thumbnail, alt: "" }) : svg("svg", {}, svg("use", { href: "#i-file" })),
      html("span", {}, html("b", {}, titleOf(name)), html("small", {}, facts.filter(Boolean).join(" · "))),
    ),
    html(
      "button",
      {
        class: "quiet",
        "data-key": `forget-${id}`,
        "aria-label": say("forget", { name: titleOf(name) }),
        onclick: () => forget(id, name).catch(({ message }) => tell({ message })),
      },
      "✕",
    ),
  );
}

async function forget(id, name) {
  const restore = await Book.forget(id);
  const run = () => {
    restore();
    tell(null);
  };
  tell({ message: say("forgotten", { name: titleOf(name) }), action: { label: "undo", run }, plain: true });
}
