// A person's link holds their key. It leaves the address at once, so that a copied address gives nobody their name.
// Each tab keeps its own. A new tab gets the browser's, unless several people have used this browser.

export function takeKeyFromAddress() {
  const [, key] = location.hash.match(/^#key=([\w-]+)$/) ?? [];
  if (!key) return false;
  sessionStorage.clear();
  sessionStorage.key_of_tab = key;
  setKnown([...new Set([...known(), key])]);
  history.replaceState(null, "", location.pathname);
  return true;
}

export function ownKey() {
  if (!sessionStorage.key_of_tab && known().length === 1) sessionStorage.key_of_tab = known()[0];
  return sessionStorage.key_of_tab ?? "";
}

export const forgetKey = () => setKnown(known().filter((key) => key !== sessionStorage.key_of_tab));

const known = () => JSON.parse(localStorage.known_keys ?? "[]");
const setKnown = (keys) => (localStorage.known_keys = JSON.stringify(keys));
