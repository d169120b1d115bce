// An attribute question: the belief, the gain from each option, the evidence that led here, and the answers so far.

const ANSWERS_LISTED = 50;
/** The planner's name for answering now. */
const REPORT = "report";

const percent = (probability) => (probability === null ? "cannot tell" : `${Math.round(probability * 100)}%`);

function drawBelief(run, index) {
  const beliefs = run.events("belief");
  const position = lastUpTo(beliefs, "index", index);
  const first = Math.max(beliefs.findLastIndex(({ after }, earlier) => earlier <= position && after === null), 0);
  const belief = beliefs[position];
  const since = (type, event) => [run.latest(type, index)].find((found) => found?.order > event?.order);

  setText(byId("question"), belief?.question ?? "");
  const probabilities = Object.entries(belief?.probabilities ?? {});
  byId("beliefs").replaceChildren(...probabilities.flatMap(([word, chance]) => bar(word, chance ?? 0, percent(chance))));
  const answer = since("answer", beliefs[first]);
  byId("answer").replaceChildren(...(answer ? [graded(answer, index)] : []));
  drawPlan(since("plan", belief));

  const told = (each) => Object.entries(each.probabilities).map(([word, chance]) => `${word} ${percent(chance)}`).join(", ");
  const steps = beliefs.slice(first, position + 1).reverse();
  byId("evidence").replaceChildren(...steps.map((each) => entry(each.after ?? "known beforehand", told(each))));
  drawAnswers(run.events("answer"), index);
}

/** A planner's values mean nothing by themselves. What each gains over answering now is in robot seconds. */
function drawPlan(plan) {
  const { [REPORT]: now, ...actions } = plan?.values ?? {};
  const gains = now === undefined ? [] : Object.entries(actions).map(([name, value]) => [name, value - now]);
  gains.sort(([, one], [, other]) => other - one);
  const widest = Math.max(...gains.map(([, gain]) => Math.abs(gain)), 1);
  const kind = (name, gain) => (name === plan.choice ? "chosen" : gain < 0 ? "loss" : "");
  const figure = (gain) => `${gain < 0 ? "−" : "+"}${Math.abs(gain).toFixed(1)} s`;
  byId("options").replaceChildren(...gains.flatMap(([name, gain]) => bar(name, Math.abs(gain) / widest, figure(gain), kind(name, gain))));
  byId("options-key").hidden = !gains.length;
  setText(byId("why"), plan ? reason(plan.choice, new Map(gains)) : "");
}

function reason(choice, gains) {
  if (choice === REPORT) return gains.size ? "It answers: no action would repay its time." : "It answers: the planner offers no further action.";
  if (!gains.has(choice)) return `Next is ${choice}. This planner does not weigh it against answering now.`;
  return `Next is ${choice}: going on from there should gain ${gains.get(choice).toFixed(1)} s over answering now.`;
}

/** On recordings the next question comes at the very moment of an answer, so playing never rests on one. */
function drawAnswers(answers, index) {
  const count = lastUpTo(answers, "index", index) + 1;
  const recent = answers.slice(Math.max(count - ANSWERS_LISTED, 0), count).reverse();
  byId("answers-part").hidden = answers.length < 2;
  byId("answers").replaceChildren(...recent.map((answer) => element("li", "", graded(answer, index))));
}

/** An answer, with its feedback once that has come. */
function graded({ text, feedback }, index) {
  const right = feedback?.index <= index ? feedback.right : null;
  if (right === null) return element("span", "", text);
  return element("span", right ? "good" : "miss", right ? `${text} ✓ right` : `${text} ✕ wrong: ${feedback.text}`);
}

function bar(label, share, figure, kind = "") {
  const filled = element("div", `bar ${kind}`);
  filled.style.setProperty("--share", `${share * 100}%`);
  return [element("span", "", label), filled, element("span", "", figure)];
}
