// An answer's claims, against a source.

import { post } from "./api.js";
import { button, el, empty, field, fill, form, load, submit } from "./dom.js";
import { figure } from "./figure.js";
import { t } from "./wording.js";

const EXAMPLE = {
  source:
    "青禾公司成立于2015年，总部位于杭州。公司有三百多名员工。\n" +
    "去年，公司的利润上升了。今年三月，公司在成都开了一家书店。",
  answer: "青禾公司的总部位于浙江。公司的员工超过两百人。去年，公司的利润下降了。公司计划明年上市。",
};
const texts = {};
let checked;
let chosen = 0;

export function checkPage() {
  const result = el("section.result", empty(t("Paste a source and an answer. Each claim of the answer is judged against the source.")));
  const refresh = () => checked && load(result, post("view/check", checked), report);
  const check = () => {
    checked = { ...texts };
    chosen = 0;
    refresh();
  };
  const example = () => {
    for (const name in EXAMPLE) inputs.elements[name].value = texts[name] = EXAMPLE[name];
    check();
  };
  const inputs = form(
    ".card",
    check,
    el(
      "div.columns",
      field("textarea", texts, "source", t("Source"), { rows: 4 }),
      field("textarea", texts, "answer", t("Answer"), { rows: 4 }),
    ),
    el("div.actions", submit(t("Check")), button(t("Try an example"), example, "chip")),
  );
  refresh();
  const page = el("div.page", inputs, result);
  page.addEventListener("edited", refresh);
  return page;
}

function report(claims) {
  const names = {
    proved: t("Proved"),
    likely: t("Likely, not proved"),
    unsupported: t("Unsupported"),
    unlikely: t("Unlikely, not proved"),
    contradicted: t("Contradicted"),
    conflict: t("The source says both"),
  };
  const [source, detail] = [el("div.prose.source-text"), el("div")];
  const marks = [];
  const choose = (number) => {
    const claim = claims[(chosen = number)];
    marks.forEach((mark, each) => (mark.ariaPressed = String(each === number)));
    fill(source, marked(checked.source, claim.evidence, (text) => el(`mark.${claim.status}`, text)));
    const first = source.querySelector("mark");
    if (first) source.scrollTop = first.offsetTop - source.clientHeight / 3;
    fill(detail, el("p.hint", t("Judged as: {0}", claim.claim)), figure(claim));
  };
  const answer = marked(checked.answer, claims.map((claim) => claim.span), (text, number) => {
    const { status } = claims[number];
    const onclick = () => choose(number);
    const onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(number);
    };
    const properties = { role: "button", tabIndex: 0, title: names[status], onclick, onkeydown };
    return (marks[number] = el(`mark.claim.${status}`, properties, text));
  });
  const counts = Object.entries(names).map(([status, name]) => {
    const count = claims.filter((claim) => claim.status === status).length;
    return count > 0 && el(`mark.claim.${status}`, `${name} ${count}`);
  });
  choose(Math.min(chosen, claims.length - 1));
  return el(
    "div.page",
    el(
      "div.columns",
      el("div.card", el("h2", t("Evidence in the source")), source),
      el("div.card", el("h2", t("Claims: choose one")), el("div.prose", answer), el("div.legend", counts)),
    ),
    detail,
  );
}

/** The string in pieces, with each span wrapped. Spans count code points, as `Array.from` does. */
function marked(string, spans, wrap) {
  const characters = Array.from(string);
  const part = (start, end) => characters.slice(start, end).join("");
  const pieces = [];
  let done = 0;
  for (const [number, [start, end]] of [...spans.entries()].sort((a, b) => a[1][0] - b[1][0])) {
    pieces.push(part(done, start), wrap(part(Math.max(done, start), end), number));
    done = Math.max(done, end);
  }
  return [...pieces, part(done)];
}
