// Keys travel after the # of a link, which is never sent to a server. They leave the address bar once used.

import { call } from "./notices.js";

const keyInAddress = () => /[#&](key|invite|seat)=/.test(location.hash);

export const keys = new URLSearchParams(location.hash.slice(1));
// Until its holder is seated, an invite must survive "Open in Safari" from a QR scanner's own browser.
if (keyInAddress() && !("keepsKeys" in document.body.dataset)) history.replaceState(null, "", location.pathname + location.search);

// Opening a link to the page that is already open changes only the part after the #.
addEventListener("hashchange", () => keyInAddress() && location.reload());

export async function join(seat) {
  await call("join", { method: "POST", body: JSON.stringify(seat) });
  location.replace("./");
}
