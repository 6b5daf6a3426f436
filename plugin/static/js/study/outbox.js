// Ratings, undos and flags are kept until the server confirms them, and go in order. Each names
// its card, so sending one twice, or from two tabs, does no harm.

import { element } from "../element.js";
import { sendJson, toast } from "../request.js";
import { Unsent } from "../unsent.js";

const notice = element("unsaved");
// A call is kept by its kind, not its address, since each login has an address of its own.
const urls = notice.dataset;
const SLOW = 1500;
let last = Promise.resolve();

export const unsent = new Unsent(`study:${urls.owner}`);

// Resolves to whether the server took it.
export function post(kind, body) {
  const name = `${kind}:${Date.now()}:${Math.random()}`;
  unsent.put(name, body);
  if (!notice.hidden) warn();
  return inTurn(sendAll).then((refused) => !refused.includes(name));
}

// After all that is waiting, so that the reply takes it into account.
export function get(url) {
  return inTurn(() => sendAll().then(() => persist(url)));
}

export const flush = () => inTurn(sendAll);

function inTurn(task) {
  const call = last.then(task);
  last = call.catch(() => {});
  return call;
}

async function sendAll() {
  const refused = [];
  while (unsent.size) {
    const [[name, body]] = unsent.entries;
    await persist(urls[name.split(":")[0]], body, name).catch((error) => {
      refused.push(name);
      toast(error.message, { bad: true });
    });
    unsent.confirm(name, body);
  }
  notice.hidden = true;
  return refused;
}

async function persist(url, body, name) {
  for (let pause = 500; ; pause = Math.min(pause * 2, 10000)) {
    // Another tab may have sent it meanwhile, and an undo after it.
    if (name && !unsent.entries.some(([kept]) => kept === name)) return;
    const slow = setTimeout(() => notice.hidden && warn("The server is slow to answer."), SLOW);
    try {
      const reply = await sendJson(url, body).finally(() => clearTimeout(slow));
      notice.hidden = true;
      return reply;
    } catch (error) {
      if (error.final) throw error;
      warn(error.delay);
      await new Promise((wake) => setTimeout(wake, pause));
    }
  }
}

function warn(reason = notice.dataset.reason) {
  const count = `${unsent.size} unsent ${unsent.size === 1 ? "answer is" : "answers are"}`;
  const text = unsent.size ? `${reason} ${count} ${unsent.whereabouts}, and will be sent.` : reason;
  notice.dataset.reason = reason;
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = false;
}
