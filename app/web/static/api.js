import { forgetKey, ownKey } from "./key.js";

export const settings = { lang: "", marked: true, person: "" };

// An error has the server's `suggestions` or `conflicts`, or `unanswered` if asking again may help.
async function ask(path, options = {}) {
  const headers = { Authorization: `Bearer ${ownKey()}`, "Content-Type": "application/json" };
  let response, body;
  try {
    response = await fetch(`/api/${path}`, { ...options, headers });
    body = await response.json();
  } catch {
    throw Object.assign(new Error("Genus did not answer. Is `genus serve` still running?"), { unanswered: true });
  }
  if (response.status === 401) forgetKey();
  if (!response.ok) throw Object.assign(new Error(body.error), body, { unanswered: response.status >= 500 });
  return body;
}

// For a message that is followed by its suggestions as links.
export const withoutSuggestions = (message) => message.replace(/(?<= Did you mean) .*\?$/, ":");

export function get(path, query) {
  return ask(`${path}?${new URLSearchParams({ lang: settings.lang, marked: settings.marked, ...query })}`);
}

// A request that got no answer is sent again with the same key, so the server records it once.
let unanswered = null;

export async function post(path, values) {
  const request = JSON.stringify([path, settings.lang, { ...values, note: "", overrule: [] }]);
  const key = unanswered?.request === request ? unanswered.key : crypto.randomUUID();
  unanswered = { request, key };
  const reply = await ask(path, { method: "POST", body: JSON.stringify({ lang: settings.lang, key, ...values }) });
  unanswered = null;
  return reply;
}
