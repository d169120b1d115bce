// The latest decision over its view, and how its trial turned out.

const PICTURE_EXCUSES = {
  ready: "",
  loading: "Loading the picture…",
  failed: "This decision's picture is not available",
  absent: "This decision's picture is not in this file",
};

class CameraPanel {
  #picture;

  constructor(redraw) {
    this.#picture = new Picture(byId("camera"), redraw);
  }

  draw(run, index) {
    const [decision, ended] = [run.latest("decision", index), run.latest("trial", index)];
    const trial = ended?.order > decision?.order ? ended : undefined;
    setText(byId("camera-subject"), decision ? `${decision.site} ${decision.action} (${decision.purpose}), view ${decision.view}` : "");
    setText(byId("decision"), decision ? `Decision ${decision.number}: ${decision.note}` : "");
    const { success, note } = trial?.verdict ?? {};
    setText(byId("verdict"), trial ? `${success ? "✓" : "✕"} Trial ${trial.id}${note ? `: ${note}` : ""}` : "");
    byId("verdict").className = success ? "good" : "miss";
    const url = decision && run.imageUrl(decision.number);
    const state = url ? this.#picture.want(url) : "absent";
    byId("camera").hidden = state !== "ready";
    setText(byId("no-picture"), decision ? PICTURE_EXCUSES[state] : "No decision yet");
  }
}
