// Ticking the rows of a list. Shift ticks a run of them.

const form = document.getElementById("selection");
const boxes = [...document.querySelectorAll('#selection li > [type="checkbox"]')];
const all = document.getElementById("select-all");
let last;

function show() {
  const count = boxes.filter((box) => box.checked).length;
  all.checked = count === boxes.length;
  all.indeterminate = count > 0 && !all.checked;
  document.getElementById("selected").textContent = count ? `${count} selected` : "Select all on this page";
  document.getElementById("bulk-actions").hidden = !count;
}

form?.addEventListener("click", ({ target, shiftKey }) => {
  const index = boxes.indexOf(target);
  if (index < 0 && target !== all) return;
  const from = shiftKey ? (last ?? index) : index;
  const run = target === all ? boxes : boxes.slice(Math.min(from, index), Math.max(from, index) + 1);
  for (const box of run) box.checked = target.checked;
  last = index < 0 ? undefined : index;
  show();
});

// Enter would otherwise press the form's first button, which approves.
form?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input, select")) return;
  event.preventDefault();
  if (event.target.name === "tags") form.requestSubmit(form.querySelector('[value="tag"]'));
});

if (form) addEventListener("pageshow", show);
