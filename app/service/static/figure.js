// The server's figure of a verdict, made interactive.

import { about, get, relationName } from "./api.js";
import { button, el } from "./dom.js";
import { edit, relationChoice } from "./facts.js";
import { t } from "./wording.js";

// The only markup that the pages parse. The server has escaped the user's text in it.
const rules = { createHTML: (markup) => markup };
const policy = globalThis.trustedTypes?.createPolicy("figure", rules) ?? rules;
const BACKWARD = { entailed_by: "entails", value: "attribute" };
let sources;

export function figure(verdict) {
  const parsed = new DOMParser().parseFromString(policy.createHTML(verdict.figure), "text/html");
  const node = parsed.body.firstElementChild;
  for (const item of node.querySelectorAll("li[data-step]")) {
    const line = node.querySelector(`.line[data-step="${item.dataset.step}"]`);
    const details = item.querySelector("details");
    item.onpointerenter = () => line?.classList.add("lit");
    item.onpointerleave = () => line?.classList.remove("lit");
    if (!details) continue;
    line?.classList.add("opens");
    line?.addEventListener("click", () => (details.open = !details.open));
    details.ontoggle = () => credit(details);
    if (!about.read_only) offerRemoval(details, verdict.steps[item.dataset.step]);
  }
  if (!about.read_only) node.append(...verdict.gaps.filter((g) => g.missing_fact).map(offerFact));
  return node;
}

async function credit(details) {
  sources ??= await get("view/sources").catch(() => undefined);
  for (const name of details.querySelectorAll(".source")) {
    name.title = sources?.[name.textContent]?.filter(Boolean).join("; ") ?? "";
  }
}

function offerRemoval(details, { path, relation, text, hypothesis }) {
  details.querySelectorAll(".path li").forEach((item, place) => {
    item.append(button(t("Suppress"), () => edit("remove", path[place]), "danger"));
  });
  if (path.length < 2 || !text) return;
  const fact = BACKWARD[relation]
    ? { head: hypothesis.word, relation: BACKWARD[relation], tail: text.word }
    : { head: text.word, relation, tail: hypothesis.word };
  const words = [text.word, relationName(relation), hypothesis.word];
  details.append(button(t("Block only {0} {1} {2}", ...words), () => edit("remove", fact), "danger"));
}

function offerFact(gap) {
  const fact = { ...gap.missing_fact };
  return el(
    "div.offer",
    el("span", t("Is this true?")),
    el("b", fact.head),
    relationChoice(fact),
    el("b", fact.tail),
    button(t("Add this fact"), () => edit("add", fact), "primary"),
  );
}
