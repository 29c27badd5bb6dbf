// One pair, with its proof.

import { post } from "./api.js";
import { button, el, empty, field, form, load, submit } from "./dom.js";
import { figure } from "./figure.js";
import { t } from "./wording.js";

const pair = {};
let judged;

export function openInJudge({ text, hypothesis }) {
  judged = { ...Object.assign(pair, { text, hypothesis }) };
  location.hash = "judge";
}

export function judgePage() {
  const examples = [
    [t("Kinds"), "约翰昨天在杭州购买了一本小说。", "约翰在浙江买了一本书。"],
    [t("Opposites"), "今年的房价上升了。", "今年的房价下降了。"],
    [t("Numbers"), "这家公司有三千多名员工。", "这家公司的员工超过两千人。"],
    [t("A missing fact"), "小李养了一只柯尔鸭。", "小李养了一只鸭子。"],
  ];
  const result = el("section.result", { ariaLive: "polite" });
  const refresh = () => judged && load(result, post("view/judge", judged), figure);
  const judge = () => {
    judged = { ...pair };
    refresh();
  };
  const example = ([name, text, hypothesis]) =>
    button(name, () => {
      Object.assign(pair, { text, hypothesis });
      inputs.elements.text.value = text;
      inputs.elements.hypothesis.value = hypothesis;
      judge();
    }, "chip");
  const inputs = form(
    ".card",
    judge,
    el(
      "div.columns",
      field("textarea", pair, "text", t("Text: what is known"), { rows: 2 }),
      field("textarea", pair, "hypothesis", t("Hypothesis: what may follow"), { rows: 2 }),
    ),
    el("div.actions", submit(t("Judge")), el("span.hint", t("Try:")), examples.map(example)),
  );
  result.append(empty(t("Write two Chinese sentences, or try an example, to see how their words align.")));
  refresh();
  const page = el("div.page", inputs, result);
  page.addEventListener("edited", refresh);
  return page;
}
