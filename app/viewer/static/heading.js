// The top of the page: the list of runs, how the shown one stands, and anything that the user should know.

function drawHeading(source, { run, mode, request }) {
  const runs = source.runs ?? [];
  const listed = runs.find(({ id }) => id === run?.id);
  const state = source.trouble ? "disconnected" : run && (listed?.state ?? "gone");
  document.title = run ? `Étude: run ${run.name}` : "Étude";
  setText(byId("workspace"), run && !listed ? "" : source.workspace);
  drawRunList(runs, run, listed);
  byId("robot").hidden = !(run?.header?.simulated ?? run?.header?.robot === "sim");
  setText(byId("state"), state ?? "");
  byId("state").dataset.state = state;
  byId("follow").hidden = !source.canFollow;
  byId("follow").ariaPressed = mode === "following";
  setText(byId("notice"), source.trouble || (source.runs ? notice(source, run, listed, request) : ""));
}

function notice({ runs, workspace }, run, listed, request) {
  if (request?.run && !runs.some(({ name }) => name === request.run)) return `There is no run ${request.run} in ${workspace}`;
  if (request?.run) return `Waiting for run ${request.run}`;
  if (!run) return "Waiting for a run to begin";
  if (!listed) return `This run is no longer served; etude view now shows ${workspace}`;
  if (run.isDamaged) return `Run ${run.name} is damaged; etude replay names the line`;
  if (listed.state === "cut off") return "Its command was killed, or could record no more";
  const newest = runs.at(-1);
  return newest === listed ? "" : `Run ${newest.name} is ${newest.state === "live" ? "live" : "the newest"}`;
}

/** Options are changed in place, since replacing them would close the list under the user's pointer. */
function drawRunList(runs, run, listed) {
  const label = ({ name, command, started, state }) =>
    [`Run ${name}`, state, started.slice(0, 16).replace("T", " "), `etude ${command}`].join(" · ");
  const choices = runs.map((each) => [each.name, label(each)]).reverse();
  if (!listed) choices.unshift(["", run ? `Run ${run.name}` : "Choose a run"]);
  const list = byId("runs");
  list.length = choices.length;
  for (const [position, [value, text]] of choices.entries()) {
    if (list[position].getAttribute("value") !== value) list[position].value = value;
    setText(list[position], text);
  }
  if (list.value !== (listed?.name ?? "")) list.value = listed?.name ?? "";
}
