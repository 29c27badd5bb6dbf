// Changing the graph, from any page. A page that shows the graph listens for "edited".

import { post, relationName } from "./api.js";
import { button, el, failure, toast } from "./dom.js";
import { t } from "./wording.js";

const RELATIONS = [
  "synonym", "hypernym", "hyponym", "instance_of", "whole", "part",
  "entails", "converse", "antonym", "excludes", "attribute",
];

export const stated = (fact) => `${fact.head} ${relationName(fact.relation)} ${fact.tail}`;

export function relationChoice(fact) {
  const options = RELATIONS.map((value) =>
    el("option", { value, selected: value === fact.relation }, relationName(value)),
  );
  const onchange = (event) => (fact.relation = event.target.value);
  return el("select", { onchange, ariaLabel: t("Relation") }, options);
}

export const edited = () => document.querySelector("main > *").dispatchEvent(new Event("edited"));

/** `action` is "add" or "remove". */
export function edit(action, { head, relation, tail, note }) {
  const fact = stated({ head, relation, tail });
  const done = action === "add" ? t("Added: {0}", fact) : t("Removed: {0}", fact);
  return save(action, { head, relation, tail, note }, done);
}

export const undo = (change) => save("undo", { change }, t("Change {0} is undone.", change));

async function save(action, body, done) {
  try {
    const { change } = await post(`kb/${action}`, body);
    const back = change && action !== "undo" && button(t("Undo"), () => undo(change.number));
    toast(el("span", change ? done : t("The graph is like that already.")), back);
    edited();
  } catch (error) {
    toast(failure(error));
  }
}
