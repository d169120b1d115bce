// Loads pictures into an image, and says whether what it holds is the one that is wanted.

const RETRY_MILLISECONDS = 2_000;

class Picture {
  #url;
  /** "loading", "ready" or "failed". A picture stays failed while it is tried again. */
  #state;
  #isBusy = false;
  #timer;
  #redraw;

  constructor(image, redraw) {
    [this.image, this.#redraw] = [image, redraw];
    image.onload = () => this.#settle("ready");
    image.onerror = () => this.#settle("failed");
  }

  /** Gives that picture's state. One loads at a time: scrubbing passes hundreds, and the server draws each on demand. */
  want(url) {
    if (url !== this.#url && !this.#isBusy) {
      [this.#url, this.#state] = [url, "loading"];
      this.#load();
    }
    return url === this.#url ? this.#state : "loading";
  }

  #load() {
    this.#isBusy = true;
    this.image.src = this.#url;
    this.#after(GIVE_UP_MILLISECONDS, () => this.#settle("failed"));
  }

  #settle(state) {
    [this.#state, this.#isBusy] = [state, false];
    clearTimeout(this.#timer);
    if (state === "failed") {
      this.image.removeAttribute("src");
      this.#after(RETRY_MILLISECONDS, () => this.#load());
    }
    this.#redraw();
  }

  #after(milliseconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds);
  }
}
