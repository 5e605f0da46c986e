// On a laptop a GM sees everything at once: the game's controls, and beside them the invite and the scene.

const BESIDE = ["clocks", "scene", "invite"];

const wide = matchMedia("(min-width: 60rem)");
const movers = BESIDE.map((id) => {
  const region = document.getElementById(id);
  const home = new Comment(id);
  region.before(home);
  return () => (wide.matches ? document.getElementById("sheets").prepend(region) : home.after(region));
});
const arrange = () => movers.forEach((move) => move());

wide.addEventListener("change", arrange);
arrange();
