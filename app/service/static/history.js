// The log of changes, and a form for one more.

import { about, get } from "./api.js";
import { button, el, empty, field, form, load, submit, table } from "./dom.js";
import { edit, relationChoice, undo } from "./facts.js";
import { language, t } from "./wording.js";

const fact = { relation: "hypernym" };
let limit = 50;

export function editor() {
  const line = form(
    ".line",
    () => edit("add", fact),
    field("input", fact, "head", t("Word")),
    relationChoice(fact),
    field("input", fact, "tail", t("Other word")),
    field("input", fact, "note", t("Note (optional)"), { required: false }),
    submit(t("Add")),
    button(t("Remove"), () => line.reportValidity() && edit("remove", fact)),
  );
  return line;
}

export function history(area) {
  const more = () => {
    limit = Math.min(4 * limit, 10000);
    history(area);
  };
  load(area, get("kb/log", { limit }), ({ changes }) => {
    if (!changes.length) return empty(t("No edits yet."));
    const columns = ["#", t("Change"), t("Author"), t("Time"), ""];
    return [table(columns, changes.map(row)), changes.length === limit && button(t("Show more"), more)];
  });
}

function row(change) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  const undone = change.undone_by && el("span.tag", t("Undone by {0}", change.undone_by));
  return [
    change.number,
    [change.summary, el("small", change.note)],
    change.author,
    el("time", new Date(change.time).toLocaleString(language(), style)),
    undone || (!about.read_only && button(t("Undo"), () => undo(change.number), "danger")),
  ];
}
