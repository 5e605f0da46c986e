// Trades the key in the host's link for a cookie, and leads to the host's page.
//
// A browser sends a cookie to every port of a computer, but only under the cookie's own path. So the host's pages
// are under a random path, which is kept in localStorage, where no page from another port can read it.

import { keys } from "./keys.js";
import { call } from "./notices.js";

const root = new URL("..", import.meta.url);
const STORED = `host's page ${root.pathname}`;

function randomPath() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return `host/${[...words].map((word) => word.toString(36)).join("")}/`;
}

async function unlock(path, key) {
  await call(new URL(`${path}unlock`, root), { method: "POST", headers: { authorization: `Bearer ${key}` } });
  localStorage.setItem(STORED, path);
  location.replace(new URL(path, root));
}

const known = localStorage.getItem(STORED);
if (keys.has("key")) unlock(known ?? randomPath(), keys.get("key"));
else if (known && location.pathname === root.pathname) location.replace(new URL(known, root));
