// Where runs come from: the file itself, or `etude view`. Either lists its runs, and reads the one that is wanted.

const POLL_MILLISECONDS = 500;
/** A server that has sent nothing for the first is not taken to be live, and after the second it is asked afresh. */
const [QUIET_MILLISECONDS, GIVE_UP_MILLISECONDS] = [3_000, 15_000];

class FileSource {
  canFollow = false;
  trouble = "";
  #stream;
  #deliver;

  constructor({ workspace, listed, stream }) {
    this.workspace = workspace;
    this.runs = [{ ...listed, state: listed.state === "live" ? "unfinished" : listed.state }];
    this.#stream = stream;
  }

  async feed(viewer) {
    const text = atob(this.#stream);
    const packed = new Uint8Array(text.length).map((_, position) => text.charCodeAt(position));
    const lines = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const run = new Run(this.runs[0], (image) => byId(`image-${image}`)?.textContent);
    run.read(await new Response(lines).text());
    this.#deliver = () => viewer.receive(run, true);
    this.#deliver();
  }

  hurry() {
    this.#deliver?.();
  }
}

class ServerSource {
  canFollow = true;
  workspace = "";
  /** Undefined until the server has first answered. */
  runs;
  /** Why the page may be behind the run, if it may. */
  trouble = "";
  #run;
  #wake;

  async feed(viewer) {
    const complain = (trouble) => {
      this.trouble = trouble;
      viewer.receive();
    };
    for (;;) {
      await this.#poll(viewer, complain).catch((error) => complain(`No news from etude view: ${error.message}`));
      await new Promise((resolve) => setTimeout((this.#wake = resolve), POLL_MILLISECONDS));
    }
  }

  hurry() {
    this.#wake?.();
  }

  async #poll(viewer, complain) {
    const ask = (url) => download(url, (quiet) => complain(quiet ? "etude view is slow to answer" : ""));
    Object.assign(this, JSON.parse(await (await ask("runs")).text()));
    const listed = viewer.wanted();
    const run = (this.#run = listed && ([viewer.run, this.#run].find((known) => known?.id === listed.id) ?? newRun(listed)));
    const lines = run && !run.isDamaged ? await ask(`stream?${queryFor(run)}&offset=${run.bytes}`) : new Blob();
    run?.read(await lines.text(), lines.size);
    this.trouble = "";
    viewer.receive(run, lines.size > 0);
  }
}

const queryFor = ({ name, id }) => new URLSearchParams({ run: name, id });
const newRun = (listed) => new Run(listed, (image) => `image?${queryFor(listed)}&name=${image}`);

/** The time limits are on silence and not on the whole, since a long run may take minutes over a slow link. */
async function download(url, onQuiet) {
  const request = new AbortController();
  let [timers, isQuiet] = [[], false];
  const heard = () => {
    if (isQuiet) onQuiet((isQuiet = false));
    timers.forEach(clearTimeout);
    timers = [
      setTimeout(() => onQuiet((isQuiet = true)), QUIET_MILLISECONDS),
      setTimeout(() => request.abort(new Error("it has stopped answering")), GIVE_UP_MILLISECONDS),
    ];
  };
  try {
    heard();
    const response = await fetch(url, { signal: request.signal });
    const [reader, chunks] = [response.body.getReader(), []];
    for (let chunk; !(chunk = await reader.read()).done; heard()) chunks.push(chunk.value);
    const body = new Blob(chunks);
    if (!response.ok) throw new Error(response.status === 422 ? await body.text() : response.statusText);
    return body;
  } finally {
    timers.forEach(clearTimeout);
  }
}
