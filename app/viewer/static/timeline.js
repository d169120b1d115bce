// The run along the robot's clock: a band for each tree, with its trials and faults beneath.

const RULER_STEPS = [1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 86400];

/** Where each kind of outcome is marked: its colour, and its top. */
const OUTCOME_MARKS = new Map([[true, ["good", 24]], [false, ["miss", 42]], [null, ["dim", 33]]]);

/** A run's trials and answers, in order. `good` is null for an answer that nobody graded. */
function outcomes(run) {
  const trials = run.events("trial").filter(({ purpose }) => purpose !== "undo");
  const answers = run.events("answer").map((answer) => answer.feedback ?? answer);
  const marks = [...trials, ...answers].map(({ index, time, verdict, right }) => ({ index, time, good: verdict?.success ?? right ?? null }));
  return marks.sort((one, other) => one.index - other.index);
}

class Timeline {
  #canvas = byId("timeline");
  #run;
  /** The span of time that the user has zoomed to, if any. */
  #zoom;
  #shownTime;

  constructor(seek, redraw) {
    const scrub = (event) => event.buttons && this.#run && seek(this.#timeAt(event.offsetX));
    this.#canvas.onpointermove = scrub;
    this.#canvas.onpointerdown = (event) => {
      this.#canvas.setPointerCapture(event.pointerId);
      scrub(event);
    };
    this.#canvas.onwheel = (event) => {
      event.preventDefault();
      if (this.#run) this.#zoomAround(this.#timeAt(event.offsetX), Math.exp(event.deltaY / 400));
      redraw();
    };
  }

  draw(run, time) {
    if (run !== this.#run) [this.#run, this.#zoom] = [run, undefined];
    this.#keepInSight(time);
    const { pen, width, height } = freshCanvas(this.#canvas);
    const [from, to] = this.#span();
    const x = (moment) => ((moment - from) / (to - from)) * (width - 2) + 1;
    this.#drawTrees(pen, x);
    // A night has more marks than the screen has pixels.
    const columns = (events) => new Set(events.map((event) => Math.round(x(event.time))));
    const judged = outcomes(run);
    for (const [good, [name, top]] of OUTCOME_MARKS) {
      pen.fillStyle = colour(name);
      for (const left of columns(judged.filter((each) => each.good === good))) pen.fillRect(left - 1, top, 2, 16);
    }
    pen.fillStyle = colour("fault");
    for (const left of columns(run.events("failure").filter(({ cause }) => cause === "fault"))) {
      pen.fill(new Path2D(`M${left - 6} 12h12l-6 12z`));
    }
    pen.fillStyle = colour("dim");
    const step = RULER_STEPS.find((seconds) => x(from + seconds) > 80) ?? to - from;
    for (let offset = Math.ceil((from - run.start) / step) * step; run.start + offset < to; offset += step) {
      pen.fillRect(x(run.start + offset), 64, 1, 12);
      pen.fillText(clock(offset), x(run.start + offset) + 4, 75);
    }
    pen.fillStyle = colour("text");
    pen.fillRect(x(time) - 1, 0, 2, height);
  }

  #drawTrees(pen, x) {
    for (const { start, end, nodes, writes } of this.#run.trees.filter((tree) => tree.start !== undefined)) {
      const [left, right] = [Math.max(x(start), 0), Math.min(x(end), this.#canvas.clientWidth)];
      if (right <= left) continue;
      pen.fillStyle = colour("raised");
      pen.fillRect(left, 0, Math.max(right - left - 2, 1), 20);
      const site = writes.get("/etude/site")?.[0].value?.replace(/ \([^(]*\)$/, "");
      const label = [`${nodes[0].name} ${site ?? ""}`, nodes[0].name].find((text) => pen.measureText(text).width < right - left - 10);
      pen.fillStyle = colour("text");
      pen.fillText(label ?? "", left + 5, 14);
    }
  }

  #span() {
    return this.#zoom ?? [this.#run.start, Math.max(this.#run.end, this.#run.start + 1)];
  }

  #timeAt(offset) {
    const [from, to] = this.#span();
    return from + (to - from) * clamp(offset / this.#canvas.clientWidth, 0, 1);
  }

  #zoomAround(time, factor) {
    const [from, to] = this.#span().map((edge) => time + (edge - time) * factor);
    const { start, end } = this.#run;
    if (to - from >= end - start) this.#zoom = undefined;
    else if (to - from > 5) this.#zoom = [Math.max(from, start), Math.min(to, end)];
  }

  /** Only a place that has moved drags the zoomed span along, so that the user can zoom in elsewhere. */
  #keepInSight(time) {
    const [from, to] = this.#span();
    const moved = time !== this.#shownTime;
    if (this.#zoom && moved && (time < from || time > to)) {
      const left = Math.max(time - (to - from) / 2, this.#run.start);
      this.#zoom = [left, left + to - from];
    }
    this.#shownTime = time;
  }
}
