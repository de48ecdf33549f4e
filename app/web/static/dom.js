// Everything from the graph enters the page as a text node, never as HTML.

export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const percent = (share) => `${Math.round(share * 100)}%`;
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

let timer;

export function say(text, isError = false) {
  const message = document.querySelector("#message");
  Object.assign(message, { textContent: text, hidden: false, className: isError ? "error" : "" });
  clearTimeout(timer);
  timer = setTimeout(() => (message.hidden = true), isError ? 12000 : 4000);
}
