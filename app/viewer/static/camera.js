// The latest decision over its view, and how its trial turned out.

class CameraPanel {
  #image = byId("camera");
  #wanted;

  constructor() {
    this.#image.onload = () => this.#settle("");
    this.#image.onerror = () => this.#settle("This decision's picture is not available");
  }

  draw(run, index) {
    const [decision, ended] = [run.latest("decision", index), run.latest("trial", index)];
    const trial = ended?.order > decision?.order ? ended : undefined;
    setText(byId("camera-subject"), decision ? `${decision.site} ${decision.action} (${decision.purpose}), view ${decision.view}` : "");
    setText(byId("decision"), decision ? `Decision ${decision.number}: ${decision.note}` : "");
    const { success, note } = trial?.verdict ?? {};
    setText(byId("verdict"), trial ? `${success ? "✓" : "✕"} Trial ${trial.id}${note ? `: ${note}` : ""}` : "");
    byId("verdict").className = success ? "good" : "miss";
    this.#wanted = decision && run.imageUrl(decision.number);
    if (this.#wanted) this.#load();
    else this.#settle(decision ? "This decision's picture is not in this file" : "No decision yet");
  }

  /** One picture at a time: scrubbing passes hundreds, and the server draws each on demand. */
  #load() {
    if (this.#image.complete && this.#image.getAttribute("src") !== this.#wanted) this.#image.src = this.#wanted;
  }

  #settle(excuse) {
    if (this.#wanted) this.#load();
    else this.#image.removeAttribute("src");
    this.#image.hidden = Boolean(excuse);
    setText(byId("no-picture"), excuse);
  }
}
