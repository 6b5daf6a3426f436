// Reordering a quiz's parts, and warning before changes are lost. The form sends its parts in the
// order that they stand.

import { element } from "./element.js";

const form = element("quiz");
const contents = () => JSON.stringify([...new FormData(form)]);
const saved = contents();
const showWhetherSaved = () => (element("unsaved").hidden = contents() === saved);

form.addEventListener("click", ({ target }) => {
  const move = target.dataset.move;
  if (!move) return;
  const part = target.closest("[data-part]");
  if (move === "up") part.previousElementSibling?.before(part);
  if (move === "down") part.nextElementSibling?.after(part);
  if (move === "out") part.remove();
  target.focus();
  showWhetherSaved();
});
form.addEventListener("input", showWhetherSaved);

// Saving leaves the page too.
let leavingSaved = false;
form.addEventListener("saved", () => (leavingSaved = true));
addEventListener("beforeunload", (event) => contents() !== saved && !leavingSaved && event.preventDefault());
