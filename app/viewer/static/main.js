// The place in the run, the controls that move it, and the panels that follow it.

class Viewer {
  run;
  index = 0;
  time = 0;
  /** "paused", "playing", or "following" the newest snapshot of a live run. */
  mode = "paused";
  #lastFrame;

  constructor() {
    const redraw = () => this.draw();
    this.tree = new TreePanel(redraw);
    this.timeline = new Timeline((time) => this.seek(time), redraw);
    this.camera = new CameraPanel();
    this.map = new MapPanel(redraw);
    addEventListener("resize", redraw);
    addEventListener("load", redraw);
  }

  show(run) {
    if (run !== this.run) {
      this.run = run;
      document.title = `Étude: run ${run.name}`;
      const { command = [], started = "", robot } = run.header;
      setText(byId("title"), `Run ${run.name} · etude ${command.join(" ")} · ${started.slice(0, 16).replace("T", " ")}`);
      byId("robot").hidden = robot !== "sim";
      this.goTo(0, byId("live").hidden ? "paused" : "following");
    }
    if (this.mode === "following") this.goToEnd();
    else this.draw();
  }

  goTo(index, mode = "paused") {
    this.index = Math.min(Math.max(index, 0), this.run.snapshots.length - 1);
    [this.time, this.mode] = [this.run.snapshots[this.index].time, mode];
    this.draw();
  }

  goToTick(tick) {
    this.goTo(lastUpTo(this.run.snapshots, "tick", tick));
  }

  goToEnd() {
    this.seek(this.run.end, byId("live").hidden ? "paused" : "following");
  }

  seek(time, mode = "paused") {
    [this.index, this.time, this.mode] = [lastUpTo(this.run.snapshots, "time", time), time, mode];
    this.draw();
  }

  /** To the nearest of the events in a direction, if there is one. */
  jump(events, backwards) {
    const target = backwards ? events.findLast(({ index }) => index < this.index) : events.find(({ index }) => index > this.index);
    if (target) this.goTo(target.index);
  }

  togglePlay() {
    if (this.mode !== "paused") return this.seek(this.time);
    this.seek(this.time < this.run.end ? this.time : this.run.start, "playing");
    this.#lastFrame = performance.now();
    requestAnimationFrame(() => this.#playFrame());
  }

  #playFrame() {
    if (this.mode !== "playing") return;
    const now = performance.now();
    const time = this.time + ((now - this.#lastFrame) / 1000) * byId("speed").value;
    this.#lastFrame = now;
    if (time >= this.run.end) return this.goToEnd();
    this.seek(time, "playing");
    requestAnimationFrame(() => this.#playFrame());
  }

  draw() {
    const { run, index, time, mode } = this;
    if (!run) return;
    const snapshot = run.snapshots[index];
    const subject = subjectAt(run, index);
    for (const name of ["camera", "belief"]) byId(`${name}-panel`).hidden = name !== subject;
    this.camera.draw(run, index);
    drawBelief(run, index);
    this.map.draw(run, index, time);
    this.tree.draw(snapshot, time);
    this.timeline.draw(run, time);
    const values = snapshot.tree.blackboard(snapshot.tick);
    byId("blackboard").replaceChildren(...values.map(({ key, value, tick }) => entry(shortKey(key), value, tick === snapshot.tick ? "fresh" : "")));
    const failures = run.events("failure").filter((failure) => failure.index === index);
    setText(byId("failure"), failures.map(({ message }) => message).join("; "));
    setText(byId("clock"), `${clock(time - run.start)} of ${clock(run.end - run.start)}`);
    setText(byId("play"), mode === "paused" ? "Play" : "Pause");
    byId("live").ariaPressed = mode === "following";
    if (document.activeElement !== byId("tick")) byId("tick").value = snapshot.tick;
  }
}

/** The middle panel follows what the robot last worked on or, at the start, what it works on first. */
function subjectAt(run, index) {
  const [decision, belief] = ["decision", "belief"].map((type) => run.latest(type, index)?.order ?? -1);
  if (decision !== belief) return decision > belief ? "camera" : "belief";
  const [firstDecision, firstBelief] = ["decision", "belief"].map((type) => run.events(type)[0]?.order ?? Infinity);
  if (firstBelief < firstDecision) return "belief";
  return firstDecision < Infinity || run.events("pose").length ? "camera" : undefined;
}

function bindControls(viewer) {
  const changeSpeed = (step) => {
    const speed = byId("speed");
    speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + step, 0), speed.length - 1);
  };
  const actions = {
    " ": () => viewer.togglePlay(),
    arrowleft: () => viewer.goTo(viewer.index - 1),
    arrowright: () => viewer.goTo(viewer.index + 1),
    home: () => viewer.goTo(0),
    end: () => viewer.goToEnd(),
    t: ({ shiftKey }) => viewer.jump(outcomes(viewer.run), shiftKey),
    f: ({ shiftKey }) => viewer.jump(viewer.run.events("failure"), shiftKey),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  };
  const buttons = { play: " ", back: "arrowleft", forward: "arrowright", live: "end", "next-trial": "t", "next-failure": "f" };
  for (const [id, key] of Object.entries(buttons)) byId(id).onclick = (event) => viewer.run && actions[key](event);
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || !viewer.run || event.target === byId("tick") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  });
  byId("tick").onchange = ({ target }) => {
    target.blur();
    if (viewer.run) viewer.goToTick(Number(target.value));
  };
}

const viewer = new Viewer();
const embedded = JSON.parse(byId("embedded").textContent);
bindControls(viewer);
byId("live").hidden = Boolean(embedded);
if (embedded) readEmbedded(embedded, (run) => viewer.show(run));
else followServer((run) => viewer.show(run), (notice) => setText(byId("notice"), notice));
