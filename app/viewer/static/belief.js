// An attribute question: the belief, the value of each option, and the evidence that led here.

const percent = (probability) => `${Math.round(probability * 100)}%`;

function drawBelief(run, index) {
  const beliefs = run.events("belief");
  const position = lastUpTo(beliefs, "index", index);
  const belief = beliefs[position];
  const since = (type) => [run.latest(type, index)].find((event) => event?.order > belief?.order);
  const [plan, answer, feedback] = ["plan", "answer", "feedback"].map(since);

  setText(byId("question"), belief?.question ?? "");
  const probabilities = Object.entries(belief?.probabilities ?? {});
  byId("beliefs").replaceChildren(...probabilities.flatMap(([word, chance]) => bar(word, chance, percent(chance))));
  const grade = { true: " ✓ right", false: ` ✕ wrong: ${feedback?.text}` }[feedback?.right] ?? "";
  setText(byId("answer"), answer ? answer.text + grade : "");
  byId("answer").className = feedback?.right === false ? "miss" : "good";

  const options = Object.entries(plan?.values ?? {}).sort(([, one], [, other]) => other - one);
  const [best, worst] = [options[0]?.[1], options.at(-1)?.[1]];
  const share = (value) => (best > worst ? 0.04 + (0.96 * (value - worst)) / (best - worst) : 1);
  byId("options").replaceChildren(...options.flatMap(([name, value]) => bar(name, share(value), value.toFixed(1), name === plan.choice)));
  setText(byId("why"), plan ? reason(plan.choice, options) : "");

  const first = beliefs.findLastIndex(({ after }, earlier) => earlier <= position && after === null);
  const told = (each) => Object.entries(each.probabilities).map(([word, chance]) => `${word} ${percent(chance)}`).join(", ");
  const steps = beliefs.slice(Math.max(first, 0), position + 1).reverse();
  byId("evidence").replaceChildren(...steps.map((each) => entry(each.after ?? "prior", told(each))));
}

function reason(choice, options) {
  if (options.length < 2) return `${choice} is the only option.`;
  const lead = (options[0][1] - options[1][1]).toFixed(1);
  if (Number(lead) === 0) return `${choice} ties with ${options.find(([name]) => name !== choice)[0]}.`;
  const why = choice === "report" ? "No action is worth its cost: reporting now" : `After its cost, ${choice}`;
  return `${why} is worth ${lead} more than the next best option, ${options[1][0]}.`;
}

function bar(label, share, figure, chosen = false) {
  const filled = element("div", chosen ? "bar chosen" : "bar");
  filled.style.setProperty("--share", `${share * 100}%`);
  return [element("span", "", label), filled, element("span", "", figure)];
}
