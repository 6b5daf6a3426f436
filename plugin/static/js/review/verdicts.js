// Approving, rejecting and undoing. The screen changes at once, so the next key is always about
// the item that it shows. A verdict and an undo each move an item on by one version.

import { change, isUnsent, newId } from "./outbox.js";
import { advance, complain, draw, queue, single, undoable } from "./view.js";

export function sendVerdict({ id, version, revision }, verdict, criteria = [], decision = newId()) {
  const body = { items: { [id]: version }, revisions: { [id]: revision }, verdict, criteria, request_id: decision };
  return change("decide", id, body);
}

export async function decide(verdict, criteria = []) {
  const card = queue.current;
  // On an item's own page it stays on screen, and a second R would retire what the first kept.
  if (single && card.verdict === verdict) return;
  const step = { card, decision: newId() };
  const reply = sendVerdict(card, verdict, criteria, step.decision);
  undoable.push(step);
  queue.hold({ ...card, version: card.version + 1, verdict });
  if (!single) queue.settle(card.id);
  advance().catch(() => {});
  await reply.then(
    () => single && refresh(card.id),
    (refusal) => refused(card.id, refusal, step),
  );
}

export async function undo() {
  const { card, decision } = undoable.pop();
  const reply = decision && change("undo", card.id, { id: decision });
  if (decision) queue.hold({ ...card, version: queue.versionOf(card.id) + 1 });
  queue.bringBack(card.id);
  advance().catch(() => {});
  await reply?.then(
    () => single && refresh(card.id),
    (refusal) => refused(card.id, refusal),
  );
}

async function refresh(id) {
  if (!isUnsent(id)) await queue.reload([id]).catch(() => {});
  draw();
}

// The item comes back, but never in place of one that is being read.
async function refused(id, refusal, step) {
  if (undoable.includes(step)) undoable.splice(undoable.indexOf(step), 1);
  // Until it is read again, its version must be one that the server refuses.
  queue.forgetVersion(id);
  await refresh(id);
  queue.bringBack(id, { next: true });
  draw();
  complain({ message: `${refusal.message}${queue.current?.id === id ? "" : " That item comes next."}` });
}
