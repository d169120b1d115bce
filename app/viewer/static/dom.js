// Helpers that the panels share. Recorded text reaches the page only as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const palette = getComputedStyle(document.documentElement);
const colour = (name) => palette.getPropertyValue(`--${name}`);
const shortKey = (key) => key.split("/").pop();
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function entry(term, description, className = "") {
  return element("div", className, element("dt", "", term), element("dd", "", description));
}

/** Rewriting a text with itself would still make the browser lay it out again. */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}

/** Clears a canvas, and gives a pen that works in CSS pixels at the screen's full resolution. */
function freshCanvas(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${palette.fontFamily}`;
  return { pen, width, height };
}
