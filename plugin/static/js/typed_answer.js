// Keeps the answer to the question on screen until the server has taken it, so that it outlasts an
// ended login or a dead network. `data-answer-in` names the round or conversation, and
// `data-answer-to` the step that it waits for, which changes once the answer has arrived.

import { answerTo, fillIn } from "./sitting/fields.js";
import { Unsent } from "./unsent.js";

const holder = document.querySelector("[data-answer-in]");
const { answerIn, answerTo: step } = holder.dataset;
// Sending the form leaves the page, so leaving must not ask.
const unsent = new Unsent(answerIn, { asksOnLeaving: false });
const keep = ({ name }) => unsent.put(name, { step, values: answerTo(name) });

// On a slow network, typing can begin before this script has arrived.
[...holder.querySelectorAll("textarea")].filter((field) => field.value !== field.defaultValue).forEach(keep);
for (const [name, kept] of unsent.entries) {
  if (kept.step === step) fillIn(name, kept.values);
  else unsent.confirm(name, kept);
}
holder.addEventListener("input", ({ target }) => keep(target));
