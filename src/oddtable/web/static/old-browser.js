// Replaces the page with a notice in a browser that is too old to run it. Such a browser must be able to read this file.

if (!window.HTMLDialogElement || !window.structuredClone) {
  document.body.className = "";
  document.body.innerHTML = document.getElementById("old-browser").innerHTML;
}
