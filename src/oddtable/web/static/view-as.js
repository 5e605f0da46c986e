// While a GM views the table as another seat, every link gets that seat's ?as=, so it works in a new tab too.
// A region is drawn once for many seats, so the server cannot put it in the links.

const seat = new URLSearchParams(location.search).get("as");

function pointLinks() {
  for (const link of document.querySelectorAll("a[href]:not([data-own-seat])")) {
    const address = new URL(link.href);
    if (address.origin !== location.origin || address.searchParams.has("as")) continue;
    address.searchParams.set("as", seat);
    link.href = address;
  }
}

if (seat) {
  pointLinks();
  new MutationObserver(pointLinks).observe(document.body, { subtree: true, childList: true, attributeFilter: ["href"] });
}
