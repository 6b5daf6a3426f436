// Saving what the editor holds, and sending what an earlier page could not.

import { element } from "../element.js";
import { toast } from "../request.js";
import { openEditor } from "./editor.js";
import { change, newId, resend } from "./outbox.js";
import { decide, sendVerdict } from "./verdicts.js";
import { complain, draw, queue, show } from "./view.js";

const THEIRS = "Someone else changed this item. Their version is above. Save again to replace it.";

// `card` is the item that is edited, if it is not a new one. Resolves when the editor closes.
export function startEditing(item, card, { examOnly = card?.exam_only ?? false, refusal } = {}) {
  let version = card?.version;
  async function save(draft, approve) {
    const body = { ...draft, version, request_id: newId() };
    const [saved] = await change(card ? "edit" : "create", card?.id, body, { approve }).catch(async (error) => {
      if (error.status !== 409) throw error;
      // What was typed stays, and their version shows above it.
      const [theirs] = await queue.reload([card.id]);
      version = theirs.version;
      showAbove(theirs);
      throw new Error(THEIRS);
    });
    tellWhatFollowed(draft.item, saved.item);
    queue.hold(saved);
    queue.bringBack(saved.id);
    if (approve) decide("approve").catch(complain);
  }
  return new Promise((resolve) => {
    openEditor(item, examOnly, { save, refusal, closed: () => (draw(), show(queue.current), resolve()) });
    element("history").hidden = true;
    if (!card) show(undefined);
    draw();
    element("editor").elements.question.focus();
  });
}

function showAbove(card) {
  show(card);
  element("item").hidden = false;
}

function tellWhatFollowed(sent, saved) {
  const requoted = saved.evidence?.find(({ quote }, n) => quote !== sent.evidence[n].quote);
  if (requoted) toast(`Its quote now reads “${requoted.quote}”`);
  else if ((saved.explanation ?? "").trim() !== sent.explanation.trim()) toast("Its working now has the new numbers.");
}

export async function resume() {
  const sent = resend();
  const replies = await Promise.allSettled(sent.map(({ reply }) => reply));
  let refused = 0;
  for (const [n, { value, reason }] of replies.entries()) {
    const { entry } = sent[n];
    if (reason?.status && entry.body.item) await reopen(entry, reason).catch(complain);
    else if (reason) refused += 1;
    else if (entry.approve) await sendVerdict(value[0], "approve").catch(() => (refused += 1));
  }
  if (refused) complain({ message: `${refused} of your unsent verdicts could not be saved. Those items are as they were.` });
  else if (replies.length && replies.every(({ reason }) => !reason)) toast("Your unsent changes are now saved.");
}

// An edit that is refused goes back into the editor.
async function reopen({ item: id, body }, reason) {
  const [card] = id ? await queue.reload([id]) : [];
  const theirs = card && reason.status === 409;
  if (card) queue.bringBack(id);
  draw();
  const closed = startEditing(body.item, card, { examOnly: body.exam_only, refusal: theirs ? new Error(THEIRS) : reason });
  if (theirs) showAbove(card);
  await closed;
}
