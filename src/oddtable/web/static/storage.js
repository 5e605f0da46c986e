// What this tab remembers of a table through a reload.

const keyOf = (name) => `${name} ${location.pathname}`;

export const load = (name) => JSON.parse(sessionStorage.getItem(keyOf(name)));

export function save(name, value) {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // With no room for it, the value lasts as long as the page. An older one must not come back in its place.
    sessionStorage.removeItem(keyOf(name));
  }
}
