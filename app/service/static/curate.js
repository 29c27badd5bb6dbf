// Labelled pairs: the engine's errors on them, facts that would help, and the history of edits.

import { about, post, upload } from "./api.js";
import { button, el, empty, field, fill, form, load, table } from "./dom.js";
import { editor, history } from "./history.js";
import { pairCell, verdictTag } from "./pairs.js";
import { review } from "./review.js";
import { t } from "./wording.js";

const SHOWN_ROWS = 200;
const format = {};
let file;
let read; // the file's pairs and bad rows

export function curatePage() {
  const work = el("section.result");
  const log = el("div.result");
  const refresh = () => {
    fill(work, read ? workspace() : empty(t("Choose a CSV, TSV, xlsx or JSON Lines file with a text, a hypothesis and a label in each row.")));
    history(log);
  };
  const send = () => {
    if (!file) return;
    const given = Object.fromEntries(Object.entries(format).filter(([, value]) => value));
    read = undefined;
    load(work, upload("read-pairs", given, file), (answer) => {
      read = answer;
      return workspace();
    });
  };
  const onchange = (event) => {
    file = event.target.files[0] ?? file;
    send();
  };
  // Otherwise the browser ignores a corrected file of the same name.
  const onclick = (event) => (event.target.value = "");
  const option = (name, label, placeholder = "") =>
    field("input", format, name, label, { required: false, placeholder });
  const chooser = form(
    ".card",
    send,
    el("h2", t("Labelled pairs")),
    el("input", { type: "file", onchange, onclick, ariaLabel: t("Labelled pairs") }),
    el(
      "details",
      el("summary", t("If the file is misread")),
      el(
        "div.actions",
        option("text_column", t("Text column")),
        option("hypothesis_column", t("Hypothesis column")),
        option("label_column", t("Label column")),
        option("label_order", t("Label order"), "entailment,neutral,contradiction"),
        option("encoding", t("Encoding"), "gbk"),
        option("sheet", t("Sheet")),
        el("button", { type: "submit" }, t("Read again")),
      ),
    ),
  );
  refresh();
  const past = el("div.card", el("h2", t("History")), !about.read_only && editor(), log);
  const page = el("div.page", chooser, work, past);
  page.addEventListener("edited", refresh);
  return page;
}

function workspace() {
  const { pairs, bad_rows: bad } = read;
  const skipped = bad.length > 0 && el(
    "details.error",
    { open: !pairs.length },
    el("summary", t("Rows left out: {0}", bad.length)),
    bad.slice(0, SHOWN_ROWS).map((row) => el("div", t("Line {0}: {1}", row.line, row.error))),
  );
  if (!pairs.length) return skipped;
  const [scores, suggestions] = [el("div.result"), el("div.result")];
  load(scores, post("eval", { pairs }), (answer) => errors(answer, pairs));
  load(suggestions, post("kb/suggest", { pairs }), (answer) => review(answer.suggestions, pairs));
  const title = el("div.titled", el("h2", t("Errors")), el("span.hint", file.name));
  return el(
    "div.page",
    skipped,
    el("div.columns", el("div.card", title, scores), el("div.card", el("h2", t("Suggested facts")), suggestions)),
  );
}

function errors(scores, pairs) {
  const figure = (value, name) => el("div", el("b", value), name);
  // A wrong proof points to a wrong fact, so those come first.
  const wrong = scores.errors.toSorted((a, b) => b.proved - a.proved).slice(0, SHOWN_ROWS);
  const rows = wrong.map((verdict) => {
    const pair = pairs[verdict.index];
    return [pairCell(pair), verdictTag(pair), verdictTag(verdict)];
  });
  return el(
    "div.stack",
    el(
      "div.figures",
      figure(`${(100 * scores.accuracy).toFixed(1)}%`, t("accuracy")),
      figure(scores.pairs, t("pairs")),
      figure(scores.errors.length, t("wrong")),
      figure(scores.proofs, t("proofs")),
    ),
    rows.length ? table([t("Pair"), t("Label"), t("Verdict")], rows) : empty(t("Every verdict agrees with its label.")),
    rows.length < scores.errors.length && el("p.hint", t("The first {0} are shown.", rows.length)),
  );
}
