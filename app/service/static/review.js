// Going through suggested facts by keyboard, previewing them, and saving them.

import { about, post } from "./api.js";
import { button, el, empty, failure, fill, load, table, toast } from "./dom.js";
import { edited, stated } from "./facts.js";
import { pairCell, verdictTag } from "./pairs.js";
import { t } from "./wording.js";

const decisions = new Map(); // "accepted" or "rejected", kept when the list is made anew

const proposal = ({ action, head, relation, tail }) => ({ action, head, relation, tail });
const key = (suggestion) => JSON.stringify(proposal(suggestion));

export function review(suggestions, pairs) {
  if (!suggestions.length) return empty(t("No single fact would complete or stop a proof for these pairs."));
  let current = 0;
  let saving = false;
  const flips = el("div.result.flips");
  const accepted = () => suggestions.filter((each) => decisions.get(key(each)) === "accepted");

  function go(number) {
    current = Math.max(0, Math.min(number, suggestions.length - 1));
    items.forEach((item, each) => {
      item.className = decisions.get(key(suggestions[each])) ?? "";
      item.ariaCurrent = each === current ? "true" : null;
    });
    list.scrollTop = items[current].offsetTop - list.clientHeight / 3;
    saver.textContent = t("Save {0} accepted", accepted().length);
    saver.disabled = !accepted().length;
  }

  function decide(number, decision) {
    const id = key(suggestions[number]);
    decisions.set(id, decisions.get(id) === decision ? undefined : decision);
    fill(flips);
    go(number + 1);
  }

  function preview() {
    const edits = (accepted().length ? accepted() : [suggestions[current]]).map(proposal);
    load(flips, post("kb/dry-run", { edits, pairs }), (run) => flipsView(run, edits));
  }

  async function save() {
    const chosen = accepted();
    if (about.read_only || saving || !chosen.length) return;
    saving = true;
    let saved = 0;
    try {
      for (const each of chosen) {
        const { action, ...fact } = proposal(each);
        await post(`kb/${action}`, fact);
        decisions.delete(key(each));
        saved += 1;
      }
      toast(el("span", t("Changes saved: {0}", saved)));
    } catch (error) {
      toast(el("span", t("Changes saved: {0}", saved)), failure(error));
    }
    edited();
  }

  const keys = {
    j: () => go(current + 1),
    arrowdown: () => go(current + 1),
    k: () => go(current - 1),
    arrowup: () => go(current - 1),
    y: () => decide(current, "accepted"),
    n: () => decide(current, "rejected"),
    p: preview,
    s: save,
  };
  const onkeydown = (event) => {
    const act = !(event.ctrlKey || event.metaKey || event.altKey) && keys[event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    act();
  };
  const items = suggestions.map((each, number) => item(each, (decision) => decide(number, decision)));
  const list = el("ol.suggestions", { tabIndex: 0, ariaLabel: t("Suggested facts") }, items);
  const saver = button("", save, "primary");
  go(0);
  requestAnimationFrame(() => {
    if (!document.activeElement.matches(".field *")) list.focus({ preventScroll: true });
  });
  return el(
    "div.stack",
    { onkeydown },
    el("p.hint", t("J and K move, Y accepts, N rejects, P previews, S saves.")),
    list,
    el("div.actions", !about.read_only && saver, button(t("Preview"), preview)),
    flips,
  );
}

function item(suggestion, decide) {
  const [example] = suggestion.examples;
  const choice = (sign, name, decision, kind) =>
    Object.assign(button(sign, () => decide(decision), kind), { title: name, ariaLabel: name });
  return el(
    "li",
    el(
      "div",
      el(`span.tag.${suggestion.action}`, suggestion.action === "add" ? t("Add") : t("Remove")),
      el("b", stated(suggestion)),
      suggestion.meaning && el("small", suggestion.meaning),
      el("small", t("{0} better, {1} worse", suggestion.better, suggestion.worse)),
      el("small", `${example.text} → ${example.hypothesis}`),
    ),
    el("div", choice("✓", t("Accept"), "accepted", "yes"), choice("✗", t("Reject"), "rejected", "no")),
  );
}

function flipsView(run, edits) {
  const effects = { better: t("better"), worse: t("worse"), other: t("other") };
  const rows = run.flips.map((flip) => [
    pairCell(flip),
    [verdictTag(flip.before), " → ", verdictTag(flip.after)],
    el(`span.tag.${flip.effect}`, effects[flip.effect]),
  ]);
  return [
    el("p.hint", t("With {0}:", edits.map(stated).join("; ")), " ", el("b", t("{0} better, {1} worse", run.better, run.worse))),
    rows.length ? table([t("Pair"), t("Verdict"), ""], rows) : empty(t("No verdict would change.")),
  ];
}
