// The place in the page's address, as `#run=3&tick=120` or `#run=3&follow`, so that a reload or a link returns to it.

/** Browsers refuse a page that rewrites its address more often. */
const ADDRESS_MILLISECONDS = 350;

class Address {
  #latest;
  #resting = false;

  /** With no run it means the newest, and with no place at all, to follow that. */
  read(url) {
    this.#latest = undefined;
    const fields = new URLSearchParams(new URL(url).hash.slice(1));
    const [run, tick] = [fields.get("run") ?? undefined, Number(fields.get("tick")) || undefined];
    return { run, tick, follow: fields.has("follow") || !(run || tick) };
  }

  write({ run, tick, follow }) {
    this.#latest = `#run=${encodeURIComponent(run)}&${follow ? "follow" : `tick=${tick}`}`;
    if (!this.#resting) this.#flush();
  }

  #flush() {
    this.#resting = Boolean(this.#latest) && this.#latest !== location.hash;
    if (this.#resting) {
      history.replaceState(null, "", this.#latest);
      setTimeout(() => this.#flush(), ADDRESS_MILLISECONDS);
    }
    this.#latest = undefined;
  }
}
