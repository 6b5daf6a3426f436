// A quiz under way: answers are saved as they change, and it hands itself in when time is up.

import { element } from "../element.js";
import { send, sendJson, toast } from "../request.js";
import { Unsent } from "../unsent.js";
import { answerTo, asForm, fillIn, isAnswered, questions } from "./fields.js";

const form = element("paper");
const unsent = new Unsent(form.dataset.attempt);
const RETRY = 3000;
const DAY = 86400;

let deadline = form.dataset.seconds ? Date.now() + 1000 * form.dataset.seconds : null;
let sending = Promise.resolve();
let handingIn = null;
let warned = false;
let timer;

// One call at a time, so that an older save cannot arrive after a newer one.
function sendNow() {
  clearTimeout(timer);
  sending = sending.then(() => (handingIn ? handIn() : save())).catch(failed);
  return sending;
}

// Only what changed is sent, so that a tab left open on another device cannot wipe later answers.
async function save() {
  const answers = unsent.entries;
  const reply = await sendJson(form.dataset.save, asForm(answers));
  if (!reply.open) return finish([]);
  for (const answer of answers) unsent.confirm(...answer);
  deadline = reply.seconds_left === null ? null : Date.now() + 1000 * reply.seconds_left;
  if (!handingIn) tell(unsent.size ? "Saving…" : "Saved");
}

// Answers that came too late stay unsent, and the marked paper lists them.
async function handIn() {
  if (unsent.size) await save();
  await send(form.getAttribute("action"), asForm(handingIn));
  location.reload();
}

function finish(onScreen) {
  if (handingIn) return;
  handingIn = onScreen;
  lock(true);
  tell("Handing in…");
  sendNow();
}

function lock(locked) {
  for (const control of form.querySelectorAll("fieldset, #hand-in, #anyway")) control.disabled = locked;
}

function failed(error) {
  const count = `${unsent.size} unsent ${unsent.size === 1 ? "answer is" : "answers are"}`;
  const kept = unsent.size ? `${count} ${unsent.whereabouts}.` : "";
  tell(`${handingIn ? "Not handed in yet. " : ""}${error.final ? error.message : error.delay} ${kept}`, true);
  clearTimeout(timer);
  if (!error.final) return void (timer = setTimeout(sendNow, RETRY));
  handingIn = null;
  lock(false);
}

function tell(message, urgent = false) {
  if (element("saved").textContent !== message) element("saved").textContent = message;
  element("saved").classList.toggle("urgent", urgent);
}

const isFailing = () => element("saved").classList.contains("urgent");
const secondsLeft = () => (deadline ? Math.max(0, Math.floor((deadline - Date.now()) / 1000)) : Infinity);

async function tick() {
  // The instructor may have given more time, which a save finds out.
  if (!secondsLeft() && !handingIn && !isFailing()) await sendNow();
  const left = secondsLeft();
  const time = left < DAY ? new Date(1000 * left).toISOString().slice(11, 19).replace(/^0(0:0?)?/, "") : "";
  element("clock").textContent = time && `${time} left`;
  element("clock").classList.toggle("urgent", left <= 60);
  if (left <= 60 && !warned) toast("Less than a minute is left.");
  warned = left <= 60;
  if (!left && !isFailing()) finish([]);
  setTimeout(tick, 1000);
}

function handInWhatIsShown() {
  finish(questions().filter(isAnswered).map((name) => [name, answerTo(name)]));
}

form.addEventListener("input", ({ target }) => {
  unsent.put(target.name, answerTo(target.name));
  element("warning").hidden = true;
  if (!isFailing()) tell("Saving…");
  clearTimeout(timer);
  timer = setTimeout(sendNow, 600);
});
document.addEventListener("visibilitychange", () => unsent.size && sendNow());
addEventListener("online", () => isFailing() && sendNow());

// Another button confirms, which no double click reaches. Some LMS frames suppress dialogs.
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const missing = questions().filter((name) => !isAnswered(name)).length;
  if (!missing) return handInWhatIsShown();
  element("anyway").textContent = `Hand in with ${missing} unanswered`;
  element("warning").hidden = false;
  element("warning").scrollIntoView({ block: "nearest" });
});
element("anyway").onclick = ({ detail }) => detail < 2 && handInWhatIsShown();

for (const answer of unsent.entries) fillIn(...answer);
if (unsent.size) sendNow();
tick();
