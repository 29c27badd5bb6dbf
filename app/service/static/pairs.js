// A pair and its verdict, as cells of a table.

import { labelName } from "./api.js";
import { button, el } from "./dom.js";
import { openInJudge } from "./judge.js";
import { t } from "./wording.js";

export const pairCell = (pair) =>
  button([pair.text, el("small", pair.hypothesis)], () => openInJudge(pair), "link");

export const verdictTag = ({ label, proved }) =>
  el(`span.tag.${label}`, labelName(label), proved && ` · ${t("Proved")}`);
