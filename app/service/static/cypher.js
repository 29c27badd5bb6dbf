// A read-only Cypher box, with the cookbook's queries.

import { about, post } from "./api.js";
import { button, el, empty, field, fill, form, load, submit, table } from "./dom.js";
import { draw } from "./drawing.js";
import { language, t } from "./wording.js";

const state = {};

export function cypherBox() {
  if (!about.cypher) return el("p.hint", t("Cypher queries need a Neo4j store: run “yunhan neo4j start”, then serve with its URL as --store."));
  const result = el("div.result");
  const run = () => load(result, post("cypher", state), answerView);
  const onchange = () => {
    box.elements.query.value = state.query = recipes.value;
    run();
  };
  const first = el("option", { disabled: true, selected: true }, t("Cookbook…"));
  const recipes = el("select", { onchange, ariaLabel: t("Cookbook…") }, first);
  fetch("static/cookbook.json")
    .then((reply) => reply.json())
    .then((all) => recipes.append(...all.map((r) => el("option", { value: r.query }, r[language()]))));
  const box = form(
    ".card.cypher",
    run,
    field("textarea", state, "query", t("Cypher, read-only"), { rows: 4, spellcheck: false }),
    el("div.actions", submit(t("Run")), recipes),
    result,
  );
  return box;
}

function answerView({ columns, rows, graph }) {
  if (!rows.length) return empty(t("No rows."));
  const text = (cell) => (typeof cell === "string" ? cell : JSON.stringify(cell));
  const area = el("div");
  const asTable = () => fill(area, table(columns, rows.map((row) => row.map(text))));
  const asGraph = () => {
    const canvas = el("div.canvas");
    fill(area, canvas, graph.truncated && el("p.hint", t("Only the first words are drawn.")));
    draw(canvas, graph);
  };
  asTable();
  const views = graph.nodes.length > 0 && [button(t("Table"), asTable, "chip"), button(t("Graph"), asGraph, "chip")];
  return [el("div.actions", views, el("span.hint", t("Rows: {0}", rows.length))), area];
}
