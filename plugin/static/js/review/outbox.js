// Changes on their way to the server. They go in order, each is tried until it is answered, and
// the browser keeps them until then. Each carries an id, so one that arrives twice acts once.

import { element } from "../element.js";
import { Refusal, sendJson } from "../request.js";
import { Unsent } from "../unsent.js";
import { urls } from "./server.js";

const unsent = new Unsent(`review:${urls.owner}`);
const waiting = [];
let sending = false;
let wake = () => {};

export const isUnsent = (item) => waiting.some(({ entry }) => entry.item === item);

// Not crypto.randomUUID, which pages served over plain HTTP lack.
export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// `name` is the address, and `item` the id of the item that changes. Gives the server's reply.
export function change(name, item, body, notes = {}) {
  const entry = { id: newId(), name, item, body, ...notes };
  unsent.put(entry.id, entry);
  return post(entry);
}

// What an earlier page could not send, each with the promise of its reply.
export const resend = () => unsent.entries.map(([, entry]) => ({ entry, reply: post(entry) }));

function post(entry) {
  const reply = new Promise((resolve, reject) => waiting.push({ entry, resolve, reject }));
  count();
  if (sending) wake();
  else sendAll();
  return reply;
}

async function sendAll() {
  sending = true;
  for (let pause = 500; waiting.length; ) {
    const [first] = waiting;
    try {
      const reply = await sendJson(urls[first.entry.name], first.entry.body);
      remove([first]);
      first.resolve(reply);
      pause = 500;
    } catch (error) {
      if (error.final) {
        // Later changes to this item counted on this one.
        refuse(waiting.filter((one) => one === first || (one.entry.item && one.entry.item === first.entry.item)), error);
      } else if (waiting.length) {
        explain(error);
        await new Promise((done) => setTimeout((wake = done), pause));
        pause = Math.min(pause * 2, 8000);
      }
    }
  }
  sending = false;
}

function refuse(changes, error) {
  remove(changes);
  for (const { reject } of changes) reject(error);
}

function remove(changes) {
  for (const one of changes.filter((other) => waiting.includes(other))) {
    waiting.splice(waiting.indexOf(one), 1);
    unsent.confirm(one.entry.id, one.entry);
  }
  element("held").hidden = true;
  count();
}

function count() {
  element("unsent").textContent = `${waiting.length} unsent`;
  element("unsent").hidden = !waiting.length;
}

function explain({ status, message, needsLogin, delay }) {
  const then = needsLogin ? "Review sends them when you open it." : "They are being sent again.";
  const text = `${[403, 503].includes(status) ? message : delay} Unsent changes are ${unsent.whereabouts}. ${then}`;
  if (element("held-why").textContent !== text) element("held-why").textContent = text;
  if (element("held").hidden) {
    element("held").hidden = false;
    element("held").scrollIntoView({ block: "nearest" });
  }
}

element("discard").addEventListener("click", () => {
  if (!confirm("Discard the changes that have not been sent?")) return;
  refuse([...waiting], new Refusal("The unsent changes were discarded.", 0));
  wake();
});

addEventListener("online", () => wake());
addEventListener("beforeunload", (event) => {
  if (waiting.length) event.preventDefault();
});
