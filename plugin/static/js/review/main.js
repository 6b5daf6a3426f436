// The review page: buttons, keys, and keeping up with jobs and other reviewers.

import { element } from "../element.js";
import { actions } from "./actions.js";
import { editing } from "./editor.js";
import { resume } from "./saving.js";
import { advance, complain, queue, rest } from "./view.js";

const MOVE_ON = ["approve", "reject", "skip", "undo"];

document.addEventListener("click", async ({ target, detail: clicks }) => {
  const button = target.closest("[data-do]");
  if (!button || editing() || clicks > 1) return;
  if (clicks && MOVE_ON.includes(button.dataset.do)) rest();
  try {
    await actions[button.dataset.do](button);
  } catch (error) {
    complain(error);
  }
});

// A key presses its button, so it is disabled or absent exactly when the button is.
const buttons = new Map();
for (const button of document.querySelectorAll("[data-keys]")) {
  for (const key of button.dataset.keys.split(" ")) buttons.set(key, button);
}

document.addEventListener("keydown", (event) => {
  // A key that is held down must not approve what no one has read.
  const stray = event.repeat || event.ctrlKey || event.metaKey || event.altKey;
  const typing = editing() || event.target.closest("input, select, textarea, dialog");
  const button = buttons.get(event.key.toLowerCase());
  if (!button || stray || typing || !element("single-keys").checked) return;
  event.preventDefault();
  button.click();
});

const filterSwitch = element("show-filters");
if (filterSwitch) {
  const filters = element("filters");
  filterSwitch.ariaExpanded = filters.offsetHeight > 0;
  filterSwitch.addEventListener("click", () => {
    filters.hidden = filters.offsetHeight > 0;
    filters.classList.add("asked");
    filterSwitch.ariaExpanded = !filters.hidden;
  });
}

await resume();
await advance({ sync: true }).catch(complain);
for (let second = 1; ; second += 1) {
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const due = queue.writing || second % 10 === 0;
  if (due && !document.hidden && !editing()) await advance({ sync: true }).catch(() => {});
}
