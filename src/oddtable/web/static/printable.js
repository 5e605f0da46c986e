// A page for reading and printing.

import "./view-as.js";

document.querySelector("[data-print]").addEventListener("click", () => print());
