// Work that the server has not confirmed. It is kept in the browser, so it outlasts a closed tab
// and a login. Some browsers give an LMS's frame no storage, and there it lasts as long as the page.

export class Unsent {
  #key;
  #value;
  #stored = true;

  constructor(name, { asksOnLeaving = true } = {}) {
    this.#key = `quizwright:unsent:${name}`;
    this.#value = {};
    if (asksOnLeaving) addEventListener("beforeunload", (event) => this.size && !this.#stored && event.preventDefault());
  }

  // Read afresh each time, since another tab may have added to it or sent some of it.
  get entries() {
    this.#useStorage(() => (this.#value = JSON.parse(localStorage.getItem(this.#key)) ?? {}));
    return Object.entries(this.#value);
  }

  get size() {
    return this.entries.length;
  }

  get whereabouts() {
    return this.#stored ? "kept in this browser" : "kept only while this page stays open";
  }

  put(name, value) {
    this.#write([...this.entries, [name, value]]);
  }

  // What has been put under that name since is still unsent.
  confirm(name, value) {
    const confirmed = JSON.stringify([name, value]);
    this.#write(this.entries.filter((entry) => JSON.stringify(entry) !== confirmed));
  }

  #write(entries) {
    this.#value = Object.fromEntries(entries);
    this.#useStorage(() => {
      if (entries.length) localStorage.setItem(this.#key, JSON.stringify(this.#value));
      else localStorage.removeItem(this.#key);
    });
  }

  #useStorage(use) {
    try {
      if (this.#stored) use();
    } catch {
      this.#stored = false;
    }
  }
}
