// Everything from the graph enters the page as a text node, never as HTML.

export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const quiet = (...content) => element("p.quiet", {}, content);
export const field = (name, input) => element("label.field", {}, element("span", {}, name), input);
export const button = (content, onclick, properties) => element("button", { type: "button", onclick, ...properties }, content);

// A button that decides. It ignores the second half of a double click, and gives up the focus so that Space or a
// held Enter cannot press it again: by then it would be about another link.
export function action(content, act, properties) {
  const node = button(content, ({ detail }) => detail > 1 || (node.blur(), act()), properties);
  node.onmousedown = (event) => event.preventDefault();
  node.onkeydown = (event) => void (event.repeat && event.key === "Enter" && event.preventDefault());
  return node;
}

export const percent = (share) => `${Math.round(share * 100)}%`;
export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const dateOf = (at) => new Date(at).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
