// A run's records, indexed so that the state at any tick is a few bisections away.

/** The position of the last item whose `field` is at most `limit`, or -1. */
function lastUpTo(items, field, limit) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle][field] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const latest = (items, field, limit) => items[lastUpTo(items, field, limit)];

class RecordedTree {
  constructor(nodes) {
    this.nodes = nodes.map((node) => ({ ...node, children: [], changes: [], failures: [] }));
    for (const node of this.nodes) {
      node.parent = this.nodes[node.parent];
      node.depth = node.parent ? node.parent.depth + 1 : 0;
      node.parent?.children.push(node);
    }
    this.writes = new Map();
  }

  add({ tick, time, changes, blackboard }) {
    this.start ??= time;
    this.end = time;
    for (const [number, status, feedback] of changes) {
      const earlier = this.nodes[number].changes;
      earlier.push({ tick, time, status, feedback, spent: secondsRunning(earlier.at(-1), time) });
    }
    for (const key in blackboard) {
      if (!this.writes.has(key)) this.writes.set(key, []);
      this.writes.get(key).push({ tick, value: blackboard[key] });
    }
  }

  /** Counts a failure at the node that met it and at all above, and gives that node. */
  addFailure({ node: number, message }, { tick, visited }) {
    // A format 1 record names no node, but its message quotes that node's feedback.
    const isQuoted = ({ changes }) => changes.at(-1)?.feedback && String(message).includes(changes.at(-1).feedback);
    const failed = this.nodes[number] ?? visited.map((each) => this.nodes[each]).findLast(isQuoted) ?? this.nodes[0];
    for (const node of lineage(failed)) node.failures.push({ tick });
    return failed;
  }

  /** A node's status and feedback, with its running time and failures since the tree began. */
  state(node, tick, time) {
    const change = latest(node.changes, "tick", tick);
    return {
      status: change?.status ?? "INVALID",
      feedback: change?.feedback ?? "",
      seconds: secondsRunning(change, time),
      failures: lastUpTo(node.failures, "tick", tick) + 1,
    };
  }

  blackboard(tick) {
    const entries = [...this.writes].map(([key, writes]) => ({ key, ...latest(writes, "tick", tick) }));
    return entries.filter(({ value }) => value != null);
  }
}

/** A node, and then its ancestors. */
function lineage(node) {
  return node ? [node, ...lineage(node.parent)] : [];
}

function secondsRunning(change, now) {
  return change ? change.spent + (change.status === "RUNNING" ? now - change.time : 0) : 0;
}

class Run {
  trees = [];
  snapshots = [];
  end = 0;
  lastTick = 0;
  /** How much of the stream has been read. */
  bytes = 0;
  isDamaged = false;
  #events = new Map();
  #count = 0;

  /** `imageUrl` gives the address of the map's picture, or of a decision's by its number. */
  constructor({ name, id }, imageUrl) {
    Object.assign(this, { name, id, imageUrl });
  }

  /** Takes in whole lines of the stream, as far as the first that is damaged. */
  read(text, bytes = 0) {
    this.bytes += bytes;
    try {
      for (const line of text.split("\n")) if (line.trim()) this.#add(JSON.parse(line));
    } catch {
      this.isDamaged = true;
    }
  }

  get start() {
    return this.snapshots[0].time;
  }

  events(type) {
    if (!this.#events.has(type)) this.#events.set(type, []);
    return this.#events.get(type);
  }

  /** The last event of a type up to a snapshot, counting those of the quiet ticks that follow it. */
  latest(type, index) {
    return latest(this.events(type), "index", index);
  }

  /** The last answer up to a snapshot, if that snapshot's own tree gave it. */
  answerAt(index) {
    const answer = this.latest("answer", index);
    return this.snapshots[answer?.index]?.tree === this.snapshots[index].tree ? answer : undefined;
  }

  #add(record) {
    if (record.type === "run") return void (this.header = record);
    if (record.type === "tree") return void this.trees.push(new RecordedTree(record.nodes));
    // A robot's clock can be set back, and seeking needs times that never fall.
    this.end = record.time = Math.max(record.time ?? 0, this.end);
    this.lastTick = Math.max(record.tick ?? 0, this.lastTick);
    if (record.type === "tick") this.#addSnapshot(record);
    else this.#addEvent(record);
  }

  #addSnapshot(record) {
    const [{ tick, time, tip, visited }, tree] = [record, this.trees.at(-1)];
    tree.add(record);
    this.snapshots.push({ tick, time, tip, visited, tree, failures: [] });
  }

  #addEvent(record) {
    this.events(record.type).push(Object.assign(record, { index: this.snapshots.length - 1, order: this.#count++ }));
    const [snapshot, answer] = [this.snapshots.at(-1), this.events("answer").at(-1)];
    if (record.type === "failure") snapshot?.failures.push({ ...record, node: snapshot.tree.addFailure(record, snapshot) });
    if (record.type === "feedback" && answer) answer.feedback = record;
  }
}
