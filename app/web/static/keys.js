// Single letters as commands. Text is never one: not in a box or a dialog, and not when it is typed at no box.

const PAUSE_MS = 800; // after a letter that is no command, the keys rest until typing pauses this long

// `commands` maps a key to a function. `signal` ends the listening.
export function listenForKeys(commands, signal) {
  let restingUntil = 0;

  function onKey(event) {
    if (event.target.matches("input, select, textarea")) {
      if (["Enter", "Escape"].includes(event.key) && !event.isComposing && event.target.closest("main")) event.target.blur();
      return;
    }
    if (document.querySelector("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyOf(event);
    if (event.repeat && !/^([jk]|Arrow.*)$/.test(key)) return;
    const isLetter = /^\p{L}$/u.test(key);
    if (event.timeStamp < restingUntil ? key.length === 1 : isLetter && !Object.hasOwn(commands, key)) {
      restingUntil = event.timeStamp + PAUSE_MS;
    } else if (Object.hasOwn(commands, key)) {
      event.preventDefault();
      commands[key]();
    }
  }

  document.addEventListener("keydown", onKey, { signal });
}

// Under a Korean or Cyrillic layout, a key is known by its place.
function keyOf({ key, code }) {
  if (/^[ -~]$/.test(key)) return key.toLowerCase();
  return /^Key.$/.test(code) ? code.at(-1).toLowerCase() : key;
}
