export const settings = { lang: "", marked: true };

async function ask(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("Genus does not answer. Is `genus serve` still running?");
  });
  const body = await response.json();
  if (!response.ok) throw Object.assign(new Error(body.error), { suggestions: body.suggestions });
  return body;
}

export const get = (path, query) => ask(`${path}?${new URLSearchParams({ ...settings, ...query })}`);

export function post(path, values) {
  const body = JSON.stringify({ lang: settings.lang, by: localStorage.by ?? "", ...values });
  return ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body });
}
