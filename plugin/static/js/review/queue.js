// The items still to look at, the current one first. The next few are already in the browser,
// so a key shows the next item without waiting for the server.

import { isUnsent } from "./outbox.js";
import { ask } from "./server.js";

const AHEAD = 12;

export class Queue {
  order = [];
  writing = "";
  #beyond = 0;
  #cards = new Map();
  #skipped = new Set();
  #settled = new Set();
  #next = new Set();
  #loading = null;

  get current() {
    return this.#cards.get(this.order[0]);
  }

  get upcoming() {
    return this.order.slice(1, 3).map((id) => this.#cards.get(id)).filter(Boolean);
  }

  get left() {
    return this.order.length + this.#beyond;
  }

  // Take in new items and other reviewers' work. The item on screen stays as it is.
  async sync() {
    const { items, total, writing } = await ask("queue");
    const shown = this.order.slice(0, 1);
    const others = items.filter(([id]) => !this.#settled.has(id) && id !== shown[0]);
    for (const [id, version] of others) {
      if (this.#cards.get(id)?.version < version) this.#cards.delete(id);
    }
    const ids = new Set(others.map(([id]) => id));
    const waiting = this.order.slice(1).filter((id) => this.#next.has(id));
    const unseen = [...new Set([...waiting, ...ids])].filter((id) => !this.#skipped.has(id));
    this.order = [...shown, ...unseen, ...[...this.#skipped].filter((id) => ids.has(id))];
    this.#beyond = total - items.length;
    this.writing = writing;
  }

  get runningLow() {
    return this.#beyond > 0 && this.order.length < 2 * AHEAD;
  }

  async load() {
    while (this.#loading) await this.#loading;
    const missing = (count) => this.order.slice(0, count).filter((id) => !this.#cards.has(id));
    if (!missing(AHEAD / 2).length) return;
    const wanted = missing(AHEAD);
    const request = this.reload(wanted).finally(() => (this.#loading = null));
    this.#loading = request.catch(() => {});
    await request;
    this.order = this.order.filter((id) => this.#cards.has(id) || !wanted.includes(id));
  }

  async reload(ids) {
    const cards = await ask("cards", ids.map((id) => ["id", id]));
    for (const card of cards) {
      if (!isUnsent(card.id) && card.version >= this.versionOf(card.id)) this.hold(card);
    }
    return cards;
  }

  hold(card) {
    this.#cards.set(card.id, card);
  }

  // The version that the item will have once the changes made to it so far have arrived.
  versionOf(id) {
    return this.#cards.get(id)?.version ?? -1;
  }

  forgetVersion(id) {
    if (this.#cards.has(id)) this.hold({ ...this.#cards.get(id), version: 0, verdict: null });
  }

  // These come straight after the current item, whatever the filter and their scores.
  putNext(ids) {
    const waiting = ids.filter((id) => !this.#settled.has(id));
    for (const id of waiting) this.#next.add(id);
    this.order = [...new Set([...this.order.slice(0, 1), ...waiting, ...this.order])];
  }

  skip() {
    const id = this.order.shift();
    this.#skipped.delete(id);
    this.#skipped.add(id);
    this.#next.delete(id);
    this.order.push(id);
  }

  settle(id) {
    this.#settled.add(id);
    this.order = this.order.filter((other) => other !== id);
  }

  // On screen at once, or with `next` after the item that is being read.
  bringBack(id, { next = false } = {}) {
    this.#settled.delete(id);
    this.#skipped.delete(id);
    this.#next.add(id);
    this.order = [...new Set([...this.order.slice(0, next ? 1 : 0), id, ...this.order])];
  }
}
