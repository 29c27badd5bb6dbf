// Calls to the server.

import { language, t } from "./wording.js";

/** What `view/about` says: the model, the store, and what this server allows. */
export const about = {};

export const get = (path, query = {}) => send(path, query, {});

export const post = (path, body) =>
  send(path, { language: language() }, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const upload = (path, query, file) => send(path, query, { method: "POST", body: file });

async function send(path, query, options) {
  const token = sessionStorage.getItem("token");
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const address = `api/${path}?${new URLSearchParams(query)}`;
  const reply = await fetch(address, { ...options, headers }).catch(() => {
    throw new Error(t("The server does not answer. Is “yunhan serve” still running?"));
  });
  const answer = await reply.json().catch(() => ({ error: `HTTP ${reply.status}` }));
  if (!reply.ok) throw Object.assign(new Error(answer.error), { status: reply.status });
  return answer;
}

export const relationName = (name) =>
  about.wording[language()].relations[name] ?? name.replace("_", " ");

export const labelName = (name) => about.wording[language()].labels[name];
