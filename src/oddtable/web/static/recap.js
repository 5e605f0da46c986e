// The recap that greets a table after a break. Once put away, it stays away until the next break.

const recap = document.getElementById("recap");
const remembered = `recap ${location.pathname}`;

if (recap) {
  recap.hidden = sessionStorage.getItem(remembered) === recap.dataset.after;
  recap.querySelector("button").addEventListener("click", () => {
    sessionStorage.setItem(remembered, recap.dataset.after);
    recap.hidden = true;
    document.getElementById("now").focus();
  });
  for (const event of ["rolled", "opened"]) addEventListener(event, () => (recap.hidden = true));
}
