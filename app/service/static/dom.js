// Building elements. A string is always added as text, never as markup.

import { t } from "./wording.js";

/** `el("button.primary", { onclick }, "Go")`. The properties may be left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  fill(node, children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(3)) if (child || child === 0) node.append(child);
}

export const button = (text, onclick, kind = "plain") =>
  el(`button.${kind}`, { type: "button", onclick }, text);

export const submit = (text) => el("button.primary", { type: "submit" }, text);

export const empty = (text) => el("p.empty", text);

export const failure = (error) => el("p.error", { role: "alert" }, error.message);

/** A form that Enter sends from a line, and Ctrl-Enter from anywhere. */
export function form(selector, action, ...children) {
  const node = el(`form${selector}`, ...children);
  node.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  node.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) node.requestSubmit();
  };
  return node;
}

/** A labelled control whose value is kept in `state[name]`, and so outlives the page. */
export function field(tag, state, name, label, properties = {}) {
  const control = el(tag, { name, value: state[name] ?? "", required: true, ...properties });
  control.oninput = () => (state[name] = control.value);
  return el("label.field", el("span", label), control);
}

export function table(columns, rows) {
  const head = el("tr", columns.map((column) => el("th", column)));
  const body = rows.map((row) => el("tr", row.map((cell) => el("td", cell))));
  return el("div.scroll", el("table", el("thead", head), el("tbody", body)));
}

const latest = new WeakMap();

/** Show that `area` is loading, then what `view` makes of the answer, or the error. */
export async function load(area, request, view) {
  latest.set(area, request);
  area.ariaBusy = "true";
  area.dataset.loading = t("Working…");
  let shown;
  try {
    const answer = await request;
    if (latest.get(area) === request) shown = view(answer);
  } catch (error) {
    shown = failure(error);
  }
  if (latest.get(area) !== request) return; // a later request has taken the area
  fill(area, shown);
  area.ariaBusy = "false";
}

export function toast(...children) {
  const box = document.getElementById("toast");
  const close = button("×", () => fill(box), "quiet");
  close.ariaLabel = t("Close");
  fill(box, el("div", children, close));
}
