// Walking the graph, and the path between two words.

import { about, get, relationName } from "./api.js";
import { cypherBox } from "./cypher.js";
import { button, el, empty, field, fill, form, load, submit } from "./dom.js";
import { colourOf, draw, edgeId } from "./drawing.js";
import { edit } from "./facts.js";
import { t } from "./wording.js";

const FIRST_EDGES = innerWidth < 720 ? 12 : 24;
const words = {};
const hidden = { relation: new Set(), source: new Set() };
let walk; // the search, and the nodes opened since: enough to draw it all again

export function explorePage() {
  const canvas = el("div.canvas", { role: "img", ariaLabel: t("The graph. Its facts are also listed beside it.") });
  const [filters, panel] = [el("div.filters"), el("aside")];
  const board = el("div.card.board", filters, canvas, panel);
  const result = el("section.result", empty(t("Search for a word, such as 汽车, then click a node to walk on. Give two words to see the path between them.")));

  const refresh = () => walk && load(result, fetchWalk(), show);
  const open = (node, limit = FIRST_EDGES) => {
    walk.opened.delete(node.id.slice(2));
    walk.opened.set(node.id.slice(2), limit);
    refresh();
  };

  function show(graph) {
    if (!graph.nodes.length) return empty(graph.absence);
    const redraw = () => {
      const edges = graph.edges.filter((e) => !hidden.relation.has(e.relation) && !hidden.source.has(e.source));
      const kept = new Set([...graph.chosen, ...edges.flatMap((edge) => [edge.from, edge.to])]);
      const nodes = graph.nodes.filter((node) => kept.has(node.id));
      const onEdge = (edge) => fill(panel, factList(graph, [edge], open));
      // On the next frame, when the canvas is on the page and has its size.
      requestAnimationFrame(() => draw(canvas, { nodes, edges }, { chosen: graph.chosen, onNode: open, onEdge }));
      fill(panel, summary(graph, edges, open));
    };
    fill(
      filters,
      filter(graph, "relation", t("Relations"), redraw),
      filter(graph, "source", t("Sources"), redraw),
      el("p.hint", t("○ is a word, and ◆ a sense, named by its words. Click one to walk on.")),
    );
    redraw();
    return board;
  }

  const search = () => {
    const [first, second] = [words.first, words.second?.trim()];
    walk = { path: second && { first, second }, opened: new Map(second ? [] : [[first, FIRST_EDGES]]) };
    refresh();
  };
  const inputs = form(
    ".card.line",
    search,
    field("input", words, "first", t("Word")),
    field("input", words, "second", t("Path to (optional)"), { required: false }),
    submit(t("Explore")),
  );
  refresh();
  const page = el("div.page", inputs, result, cypherBox());
  page.addEventListener("edited", refresh);
  return page;
}

async function fetchWalk() {
  const opened = [...walk.opened];
  const [path, ...parts] = await Promise.all([
    walk.path && get("view/path", walk.path),
    ...opened.map(([word, limit]) => get("neighbourhood", { word, limit })),
  ]);
  const all = path ? [path.graph, ...parts] : parts;
  const distinct = (items, key) => [...new Map(items.map((item) => [key(item), item])).values()];
  const latest = parts.at(-1);
  return {
    nodes: distinct(all.flatMap((part) => part.nodes), (node) => node.id),
    edges: distinct(all.flatMap((part) => part.edges), edgeId),
    chosen: latest ? [latest.nodes[0].id] : [`w:${path.first}`, `w:${path.second}`],
    listed: new Set(all.at(-1).edges.map(edgeId)),
    more: latest?.truncated && opened.at(-1)[1] < 250 && opened.at(-1)[1] * 2,
    title: !latest && `${path.first} → ${path.second}: ${relationName(path.relation)}`,
    absence: absence(path, opened),
    ...(!all.some((part) => part.edges.length) && { nodes: [] }),
  };
}

function absence(path, opened) {
  const unknown = path ? path.unknown : [opened[0][0]];
  if (unknown.length) return t("The graph does not have {0}.", unknown.join(", "));
  if (path.relation === "same") return t("These are the same word.");
  if (path.relation === "blocked") return t("The path between these words is blocked.");
  return t("No path joins {0} and {1}.", path.first, path.second);
}

function filter(graph, key, title, redraw) {
  const boxes = [...new Set(graph.edges.map((edge) => edge[key]))].sort().map((value) => {
    const onchange = (event) => {
      hidden[key][event.target.checked ? "delete" : "add"](value);
      redraw();
    };
    const box = el("input", { type: "checkbox", checked: !hidden[key].has(value), onchange });
    if (key === "relation") box.style.accentColor = colourOf(value);
    return el("label", box, key === "relation" ? relationName(value) : value);
  });
  return el("div", el("span.hint", title), boxes);
}

function summary(graph, edges, open) {
  const node = graph.nodes.find((each) => each.id === graph.chosen[0]);
  return [
    el("h2", graph.title || node.name),
    node.definition && el("p.hint", `${node.id.slice(2)}: ${node.definition}`),
    factList(graph, edges.filter((edge) => graph.listed.has(edgeId(edge))), open),
    graph.more && button(t("Show more"), () => open(node, graph.more)),
  ];
}

function factList(graph, edges, open) {
  const end = (id) => {
    const node = graph.nodes.find((each) => each.id === id);
    const link = button(node.name, () => open(node), id.startsWith("s:") ? "link.synset" : "link");
    link.title = node.definition;
    return link;
  };
  const item = (edge) => {
    const name = el("i", relationName(edge.relation));
    name.style.color = colourOf(edge.relation);
    const remove = button("×", () => edit("remove", edge), "quiet");
    remove.title = remove.ariaLabel = t("Suppress");
    const removable = !about.read_only && edge.relation !== "blocked";
    return el("li", el("span", end(edge.from), name, end(edge.to)), el("small", edge.source), removable && remove);
  };
  return el("ul.facts", edges.map(item));
}
