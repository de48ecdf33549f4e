// What the views share: their place in the browser's history, waiting, messages and dialogs.
import { button, element, fill, quiet } from "./dom.js";

// `refresh` brings the view up to date after a decision. A view may put its own in place of main.js's.
export const view = { refresh: null };

// These values come back with Back and after a reload.
export const recall = (name, otherwise) => history.state?.[name] ?? otherwise;
export const remember = (name, value) => history.replaceState({ ...history.state, [name]: value }, "");

const latestLoads = new WeakMap();

// Fills a box with what `make` gives, or with the error and a way to try again. Until then it says `waiting`,
// or keeps its content if that is null.
export async function load(box, waiting, make, explain = (error) => error.message) {
  if (waiting) fill(box, element("p.quiet.loading", {}, waiting));
  const content = (async () => make())().catch((error) => {
    const again = button("Try again", () => load(box, waiting ?? "Trying again…", make, explain));
    return element("div.failure", { role: "alert" }, element("p", {}, explain(error)), !error.suggestions && again);
  });
  latestLoads.set(box, content);
  const made = await content;
  return latestLoads.get(box) === content ? fill(box, made) : box;
}

const message = document.querySelector("#message");
const placeMessage = () => ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(message);

// It stays until the next one, or until it is closed. `kind` is "done", "waiting" or "error".
export function say(kind, ...content) {
  const close = button("×", hush, { ariaLabel: "Close the message", className: "close" });
  Object.assign(fill(message, element("div", {}, content), kind !== "waiting" && close), { className: kind, hidden: false });
  placeMessage();
}

export const hush = () => void (message.hidden = true);

// While a dialog is open, no key is a command, and nothing that the view does can remove it.
export function openDialog(title, ...content) {
  const dialog = element("dialog", {}, element("h2", {}, title), content);
  dialog.append(element("p.buttons", {}, button("Cancel", () => dialog.close(), { className: "cancel" })));
  dialog.addEventListener("close", () => {
    dialog.remove();
    placeMessage();
    document.activeElement.closest("button")?.blur();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export const nothing = (text) => element("section", {}, quiet(text));
