// The run that is shown, the place in it, and the panels that follow that place.

class Viewer {
  run;
  index = 0;
  /** It may be one of the quiet ticks that follow the snapshot. */
  tick = 1;
  time = 0;
  /** "paused", "playing", or "following" the newest snapshot of the newest run. */
  mode = "paused";
  /** The place that has been asked for, until its run has been read. */
  request;
  #source;
  #address;
  #frame;

  constructor(source, address) {
    [this.#source, this.#address] = [source, address];
    const redraw = () => this.draw();
    this.tree = new TreePanel(redraw);
    this.timeline = new Timeline((time) => this.seek(time), redraw);
    this.camera = new CameraPanel(redraw);
    this.map = new MapPanel(redraw);
    addEventListener("resize", redraw);
    addEventListener("load", redraw);
  }

  open(place) {
    [this.request, this.mode] = [place, "paused"];
    this.#source.hurry();
  }

  /** The entry of the source's list that should be shown, if it has it. */
  wanted() {
    const { runs } = this.#source;
    if (this.request?.run) return runs.find(({ name }) => name === this.request.run);
    return this.request || this.mode === "following" ? runs.at(-1) : runs.find(({ id }) => id === this.run.id);
  }

  /** News from the source. The user may have chosen otherwise while this run was being read. */
  receive(run, hasGrown) {
    const isWanted = run?.snapshots.length && run.id === this.wanted()?.id;
    if (!isWanted || !(hasGrown || this.request || run !== this.run)) return drawHeading(this.#source, this);
    this.run = run;
    if (this.request) this.#grant(this.request);
    else if (this.mode === "following") this.seek(run.end, "following");
    else this.draw();
  }

  goTo(index) {
    const { snapshots } = this.run;
    this.goToTick(snapshots[clamp(index, 0, snapshots.length - 1)].tick);
  }

  goToTick(wanted) {
    const { snapshots, lastTick } = this.run;
    const tick = clamp(Math.round(wanted), snapshots[0].tick, lastTick);
    const index = lastUpTo(snapshots, "tick", tick);
    this.#move({ index, tick, time: snapshots[index].time, mode: "paused" });
  }

  /** Only a live run is followed from there, or the next command would take the user from the end of this one. */
  goToEnd() {
    this.seek(this.run.end, this.mode === "following" || this.#isLive ? "following" : "paused");
  }

  seek(time, mode = "paused") {
    const index = lastUpTo(this.run.snapshots, "time", time);
    this.#move({ index, tick: this.run.snapshots[index].tick, time, mode });
  }

  /** To the nearest of the events in a direction, if there is one. */
  jump(events, backwards) {
    const target = backwards ? events.findLast(({ index }) => index < this.index) : events.find(({ index }) => index > this.index);
    if (target) this.goTo(target.index);
  }

  togglePlay() {
    if (this.#isMoving) return this.seek(this.time);
    this.#playFrom(this.time < this.run.end ? this.time : this.run.start);
  }

  draw() {
    drawHeading(this.#source, this);
    const { run, index, tick, time, mode } = this;
    if (!run) return;
    const subject = subjectAt(run, index);
    for (const name of ["camera", "belief"]) byId(`${name}-panel`).hidden = name !== subject;
    // The message may take height from the tree, which then scrolls to suit.
    drawMessage(run, index);
    if (subject === "camera") this.camera.draw(run, index);
    if (subject === "belief") drawBelief(run, index);
    this.map.draw(run, index, time);
    this.tree.draw(run.snapshots[index], time);
    this.timeline.draw(run, time);
    drawBlackboard(run, index);
    setText(byId("clock"), `${clock(time - run.start)} of ${clock(run.end - run.start)}`);
    setText(byId("play"), this.#isMoving ? "Pause" : "Play");
    if (!byId("tick").classList.contains("edited")) byId("tick").value = tick;
    if (!this.request) this.#address.write({ run: run.name, tick, follow: mode === "following" });
  }

  get #isLive() {
    const newest = this.#source.runs.at(-1);
    return newest?.id === this.run.id && newest.state === "live";
  }

  get #isMoving() {
    return this.mode === "playing" || (this.mode === "following" && this.#isLive);
  }

  #grant({ tick = 1, follow }) {
    const { canFollow, runs } = this.#source;
    if (follow && canFollow) this.seek(this.run.end, runs.at(-1).id === this.run.id ? "following" : "paused");
    else this.goToTick(tick);
  }

  #move(place) {
    Object.assign(this, place, { request: undefined });
    this.draw();
  }

  #playFrom(time) {
    const started = performance.now();
    this.seek(time, "playing");
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      if (this.mode !== "playing") return;
      const next = time + ((performance.now() - started) / 1000) * byId("speed").value;
      if (next < this.run.end) this.#playFrom(next);
      else this.goToEnd();
    });
  }
}

/** The middle panel follows what the robot last worked on or, at the start, what it works on first. */
function subjectAt(run, index) {
  const [decision, belief] = ["decision", "belief"].map((type) => run.latest(type, index)?.order ?? -1);
  // An errand puts the light out after it has answered, and ends on the answer all the same.
  if (run.latest("end", index)?.index === index && run.answerAt(index)) return "belief";
  if (decision !== belief) return decision > belief ? "camera" : "belief";
  const [firstDecision, firstBelief] = ["decision", "belief"].map((type) => run.events(type)[0]?.order ?? Infinity);
  if (firstBelief < firstDecision) return "belief";
  return firstDecision < Infinity || run.events("pose").length ? "camera" : undefined;
}

/** The line that is always in sight: this snapshot's failures, or else the tree's latest answer. */
function drawMessage(run, index) {
  const failures = run.snapshots[index].failures.map(({ cause, message }) => element("p", cause === "miss" ? "miss" : "fault", message));
  const answer = run.answerAt(index);
  byId("message").replaceChildren(...(answer && !failures.length ? ["Latest answer: ", graded(answer, index)] : failures));
}
