// The frame around the pages: navigation, language and the token.

import { about, get } from "./api.js";
import { checkPage } from "./check.js";
import { curatePage } from "./curate.js";
import { button, el, failure, field, fill, form, submit } from "./dom.js";
import { explorePage } from "./explore.js";
import { judgePage } from "./judge.js";
import { language, switchLanguage, t } from "./wording.js";

const [header, main, footer] = document.querySelectorAll("header, main, footer");

async function show() {
  const pages = {
    judge: [t("Judge"), judgePage],
    check: [t("Check"), checkPage],
    explore: [t("Explore"), explorePage],
    curate: [t("Curate"), curatePage],
  };
  const current = Object.keys(pages).find((name) => location.hash === `#${name}`) ?? "judge";
  const links = Object.entries(pages).map(([name, [title]]) =>
    el("a", { href: `#${name}`, ariaCurrent: name === current ? "page" : null }, title),
  );
  const other = () => {
    switchLanguage();
    show();
  };
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  document.title = `${pages[current][0]} · Yunhan 蕴含`;
  fill(
    header,
    el("h1", el("img", { src: "static/icon.svg", alt: "" }), "蕴含", el("span", "Yunhan")),
    el("nav", links),
    button(language() === "zh" ? "English" : "中文", other, "quiet"),
  );
  try {
    if (!about.version) Object.assign(about, await get("view/about"));
  } catch (error) {
    return fill(main, error.status === 401 ? tokenForm() : failure(error));
  }
  fill(main, pages[current][1]());
  fill(
    footer,
    about.read_only && el("span.tag", t("Read-only")),
    el("span", t("Model: {0}", about.model)),
    el("span", t("Graph: {0}", about.store)),
    el("a", { href: "openapi.json" }, "OpenAPI"),
  );
}

function tokenForm() {
  const given = {};
  const enter = () => {
    sessionStorage.setItem("token", given.token.trim());
    show();
  };
  const secret = { type: "password", autocomplete: "off", pattern: " *[!-~]+ *" };
  return form(
    ".card",
    enter,
    field("input", given, "token", t("This server needs its token"), secret),
    sessionStorage.getItem("token") && failure(new Error(t("That is not the token."))),
    el("div.actions", submit(t("Enter"))),
  );
}

addEventListener("hashchange", show);
show();
