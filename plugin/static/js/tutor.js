// The tutor's pages work as plain forms. This keeps the newest message in view, and sends on Enter.

import "./waiting.js";
import { send } from "./request.js";

const warm = document.querySelector("[data-warm]")?.dataset.warm;
if (warm) send(warm, {}).catch(() => {});

document.addEventListener("keydown", (event) => {
  const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (!sends || !event.target.matches("textarea")) return;
  event.preventDefault();
  if (event.target.value.trim()) event.target.form.requestSubmit();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("once" in form.dataset)) return;
  const given = [...new FormData(form)].some(([name, value]) => /^q\d/.test(name) && value.trim());
  const isBlank = form.id === "reply" && !event.submitter?.value && !given;
  if (isBlank) form.querySelector("fieldset :is(textarea, input, select)").focus();
  if (isBlank || form.ariaBusy) event.preventDefault();
  else form.ariaBusy = "true";
});
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[data-once]")) form.ariaBusy = null;
});

const latest = [...document.querySelectorAll(".bubble.mine")].at(-1);
const field = document.querySelector("#reply fieldset :is(textarea, input, select)");
if (field && latest) {
  // A screen reader lands on the field, and hears the verdict as its description.
  latest.nextElementSibling.id = "verdict";
  field.setAttribute("aria-describedby", "verdict");
}
if (field) {
  const skipped = [...document.querySelectorAll(".aside")].at(-1);
  const later = latest && skipped && latest.compareDocumentPosition(skipped) & Node.DOCUMENT_POSITION_FOLLOWING;
  (later ? skipped : (latest ?? skipped))?.scrollIntoView();
  // On a phone the keyboard would cover what there is to read.
  if (!matchMedia("(pointer: coarse)").matches) field.focus();
} else if (document.getElementById("recap")) {
  (latest ?? document.getElementById("recap")).scrollIntoView();
  document.querySelector("#recap h2").focus({ preventScroll: true });
}
