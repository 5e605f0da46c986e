// What this tab remembers of a table through a reload.

const keyOf = (name) => `${name} ${location.pathname}`;

export const load = (name, storage = sessionStorage) => JSON.parse(storage.getItem(keyOf(name)));

export function save(name, value, storage = sessionStorage) {
  try {
    storage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // With no room for it, the value lasts as long as the page. An older one must not come back in its place.
    storage.removeItem(keyOf(name));
  }
}

// Loads an object whose entries outlast the tab too: the next tab that opens the table takes them over.
export function loadLasting(name) {
  const entries = { ...load(name, localStorage), ...load(name) };
  save(name, entries);
  addEventListener("pageshow", () => localStorage.removeItem(keyOf(name)));
  addEventListener("pagehide", () => {
    if (Object.keys(entries).length) save(name, { ...load(name, localStorage), ...entries }, localStorage);
  });
  return entries;
}
