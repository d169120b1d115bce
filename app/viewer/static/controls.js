// Keys, buttons, the list of runs and the tick box.

/** These move the caret while the tick box has the focus. */
const EDITING_KEYS = ["arrowleft", "arrowright", "home", "end"];

function bindControls(viewer) {
  const changeSpeed = (step) => {
    const speed = byId("speed");
    speed.selectedIndex = clamp(speed.selectedIndex + step, 0, speed.length - 1);
  };
  const actions = {
    " ": () => viewer.togglePlay(),
    arrowleft: () => viewer.goTo(viewer.index - 1),
    arrowright: () => viewer.goTo(viewer.index + 1),
    home: () => viewer.goTo(0),
    end: () => viewer.goToEnd(),
    t: ({ shiftKey }) => viewer.jump(outcomes(viewer.run), shiftKey),
    f: ({ shiftKey }) => {
      viewer.jump(viewer.run.events("failure"), shiftKey);
      byId("tree-panel").scrollIntoView({ block: "nearest" });
    },
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  };
  const buttons = { play: " ", back: "arrowleft", forward: "arrowright", "next-trial": "t", "next-failure": "f" };
  for (const [id, key] of Object.entries(buttons)) byId(id).onclick = (event) => viewer.run && actions[key](event);
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!Object.hasOwn(actions, key) || !viewer.run || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target === byId("tick") && EDITING_KEYS.includes(key)) return;
    event.preventDefault();
    byId("tick").blur();
    actions[key](event);
  });
  byId("follow").onclick = () => (viewer.mode === "following" ? viewer.seek(viewer.time) : viewer.open({ follow: true }));
  byId("runs").onchange = ({ target }) => target.value && viewer.open({ run: target.value });
  bindTickBox(viewer, byId("tick"));
}

/** The box shows the viewer's tick, except while it holds something that the user has yet to enter. */
function bindTickBox(viewer, box) {
  const discard = () => {
    box.classList.remove("edited");
    box.value = viewer.tick;
  };
  box.oninput = () => box.classList.add("edited");
  box.onchange = () => {
    if (viewer.run && box.value) viewer.goToTick(box.valueAsNumber);
    discard();
  };
  box.onblur = discard;
  box.onkeydown = ({ key }) => {
    if (key === "Escape") discard();
    if (key === "Escape" || key === "Enter") box.blur();
  };
}
