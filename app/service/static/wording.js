// The pages are written in English, and each phrase is its own key in chinese.js.

import { CHINESE } from "./chinese.js";

export const language = () =>
  localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const switchLanguage = () =>
  localStorage.setItem("language", language() === "zh" ? "en" : "zh");

/** A phrase in the reader's language, with values in place of {0}, {1} and so on. */
export function t(phrase, ...values) {
  const worded = language() === "zh" ? (CHINESE[phrase] ?? phrase) : phrase;
  return worded.replace(/\{(\d)\}/g, (_, place) => values[place]);
}
