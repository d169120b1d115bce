// The blackboard, with what this tick wrote picked out.

function drawBlackboard(run, index) {
  const { tree, tick } = run.snapshots[index];
  const entries = tree.blackboard(tick).map((each) => ({ ...each, key: shortKey(each.key) }));
  const decision = run.latest("decision", index);
  const isCurrent = decision && entries.every(({ key, tick }) => !["action", "visit"].includes(key) || tick <= decision.tick);
  // The key holds what the visit is for. An inverse, a check or an undo has the hand do something else meanwhile.
  const described = ({ key, value }) =>
    key === "action" && isCurrent && decision.action !== value ? `${decision.action} (${decision.purpose}); the goal is ${value}` : value;
  byId("blackboard").replaceChildren(...entries.map((each) => entry(each.key, described(each), each.tick === tick ? "fresh" : "")));
}
