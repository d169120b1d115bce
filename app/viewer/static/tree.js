// The tree as an outline, and the details of one node.

const KIND_SYMBOLS = { sequence: "→", selector: "?", parallel: "⇉", decorator: "◇" };
const STATUS_SYMBOLS = { RUNNING: "●", SUCCESS: "✓", FAILURE: "✕" };

class TreePanel {
  #tree;
  #rows;
  #selected;
  /** What the list was last scrolled for. While that stays the same, the user may scroll elsewhere. */
  #scrolledFor = [];
  /** The folds that the user has set, which overrule "fold idle subtrees". */
  #open = new Map();

  constructor(redraw) {
    this.redraw = redraw;
    byId("fold-idle").onchange = () => {
      this.#open.clear();
      this.#scrolledFor = [];
      redraw();
    };
  }

  draw(snapshot, time) {
    const { tree, tick, visited, failures } = snapshot;
    if (tree !== this.#tree) this.#build(tree);
    const tip = tree.nodes[snapshot.tip];
    // A tree that ends in failure has its tip where the trouble began, which may be some ticks back.
    this.#fold(new Set([...visited.map((number) => tree.nodes[number]), ...lineage(tip)]));
    // After any other failure, the tip has moved on to a remedy within the tick.
    const failed = failures.find(({ node }) => node.parent)?.node ?? (failures.length ? tip : undefined);
    const [tipRow, failedRow] = [tip, failed].map((node) => this.#rowShowing(node));
    for (const [node, row] of this.#rows) {
      row.ariaCurrent = row === tipRow;
      if (row.hidden) continue;
      row.classList.toggle("failed", row === failedRow);
      row.ariaSelected = node === this.#selected;
      const standsFor = row === failedRow ? failed : row === tipRow ? tip : node;
      setText(row.parts.inside, standsFor === node ? "" : `› ${standsFor.name}`);
      this.#fill(row, tree.state(node, tick, time));
    }
    const detailed = this.#selected ?? failed ?? tip;
    this.#describe(detailed, tree.state(detailed, tick, time));
    this.#keepInSight(failedRow ?? tipRow, snapshot);
  }

  #fold(active) {
    const foldIdle = byId("fold-idle").checked;
    const unfolded = new Set();
    for (const [node, row] of this.#rows) {
      row.hidden = Boolean(node.parent) && !unfolded.has(node.parent);
      if (row.hidden) continue;
      if (this.#open.get(node) ?? (!foldIdle || active.has(node))) unfolded.add(node);
      if (node.children.length) row.ariaExpanded = unfolded.has(node);
    }
  }

  /** The node's own row, or that of the folded ancestor that stands for it. */
  #rowShowing(node) {
    return lineage(node).map((each) => this.#rows.get(each)).find((row) => !row.hidden);
  }

  #build(tree) {
    [this.#tree, this.#selected] = [tree, undefined];
    this.#rows = new Map(tree.nodes.map((node) => [node, this.#row(node)]));
    byId("tree").replaceChildren(...this.#rows.values());
  }

  #row(node) {
    const parts = Object.fromEntries(["mark", "inside", "feedback", "time", "failures"].map((name) => [name, element("span", name)]));
    parts.time.classList.add("column");
    parts.failures.classList.add("column");
    const symbol = node.class.endsWith(".Loop") ? "↻" : (KIND_SYMBOLS[node.kind] ?? "");
    const pill = element("span", "pill", element("span", "kind", symbol), element("span", "name", node.name), parts.mark);
    const fold = element(node.children.length ? "button" : "span", "fold");
    const row = element("div", "row", element("span", "guides"), fold, pill, parts.inside, parts.feedback, parts.time, parts.failures);
    Object.assign(row, { parts, role: "treeitem", ariaLevel: node.depth + 1 });
    row.dataset.kind = node.kind;
    row.style.setProperty("--depth", node.depth);
    if (node.children.length) fold.ariaLabel = "Fold or unfold";
    row.onclick = ({ target }) => {
      if (target === fold) this.#open.set(node, row.ariaExpanded !== "true");
      else this.#selected = this.#selected === node ? undefined : node;
      this.redraw();
    };
    return row;
  }

  #fill(row, { status, feedback, seconds, failures }) {
    if (row.dataset.status !== status) row.dataset.status = status;
    setText(row.parts.mark, STATUS_SYMBOLS[status] ?? "");
    // A node keeps its last feedback after a reset, when it no longer says anything about the present.
    setText(row.parts.feedback, status === "INVALID" ? "" : feedback);
    setText(row.parts.time, seconds >= 60 ? clock(seconds) : seconds >= 0.05 ? `${seconds.toFixed(1)} s` : "");
    setText(row.parts.failures, failures ? String(failures) : "");
  }

  #describe(node, { status, feedback }) {
    const ports = (verb, keys) => (keys.length ? [`${verb} `, ...keys.map((key) => element("code", "", shortKey(key))), " "] : []);
    const kind = `${node.class.split(".").pop()}${node.memory ? " with memory" : ""}, ${status.toLowerCase()}`;
    byId("node").replaceChildren(
      element("p", "", element("b", "", node.name), kind),
      element("p", "", feedback),
      element("p", "", ...ports("reads", node.reads), ...ports("writes", node.writes)),
    );
  }

  /** Not `scrollIntoView`, which on a narrow screen would drag the whole page along. */
  #keepInSight(row, snapshot) {
    const occasion = [row, snapshot, byId("tree").clientHeight];
    if (occasion.every((part, position) => part === this.#scrolledFor[position])) return;
    this.#scrolledFor = occasion;
    const [list, box] = [byId("tree").getBoundingClientRect(), row.getBoundingClientRect()];
    const margin = clamp((list.height - box.height) / 2, 0, 70);
    byId("tree").scrollTop += Math.max(box.bottom + margin - list.bottom, 0) + Math.min(box.top - margin - list.top, 0);
  }
}
