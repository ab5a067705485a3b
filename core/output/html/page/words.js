// Elements, figures and colours. Text only ever enters the page as a text node.

const data = JSON.parse(document.getElementById("data").textContent);
const pool = data.pool;
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child) node.append(child);
  return node;
}

function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(id, ...children) {
  document.getElementById(id).replaceChildren(...children.flat(2).filter(Boolean));
}

// Makes a definition list from rows that each hold a label and its lines.
function definitions(rows) {
  const pair = ([label, ...lines]) => [
    element("dt", {}, label),
    element("dd", {}, lines.join("\n")),
  ];
  return element("dl", {}, rows.map(pair));
}

function bytesText(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
  let value = bytes;
  let unit = 0;
  for (; value >= 999.5 && unit + 1 < units.length; unit++) value /= 1024;
  const whole = value >= 99.95 || unit === 0;
  return `${value.toFixed(whole ? 0 : value < 9.995 ? 2 : 1)} ${units[unit]}`;
}

// Rounds to three significant digits, as the tables do.
function amountText(amount, metric) {
  if (metric.unit === "bytes") return bytesText(amount);
  const timed = metric.unit === "time";
  const billions = metric.unit === "params" ? " B" : " G";
  const units = timed ? [" µs", " ms", " s"] : ["", " k", " M", billions, " T", " P", " E"];
  let value = amount;
  let unit = 0;
  for (; value >= 999.5 && unit + 1 < units.length; unit++) value /= 1000;
  const whole = value === 0 || value >= 99.95 || (!timed && unit === 0);
  return value.toFixed(whole ? 0 : value < 9.995 ? 2 : 1) + units[unit];
}

// A figure is an amount, whether that is only a lower bound, and perhaps words in its place.
function figureText([amount, bound, words], metric) {
  if (amount === 0 && (bound || words)) return words ?? "?";
  return (bound ? "≥ " : "") + amountText(amount, metric);
}

// Returns the amount that colours a box, which leaves out the noise in a time.
function heatOf([amount, , , noise]) {
  return amount - (noise ?? 0);
}

function shareText(amount, whole) {
  const percent = whole > 0 ? (100 * amount) / whole : 0;
  return percent >= 0.05 ? `${percent.toFixed(percent < 9.95 ? 1 : 0)}%` : "";
}

// Returns the window's colour for a share from 0 to 1, with a text colour that is readable on it.
function heat(share) {
  const at = Math.min(share, 1);
  const dark = darkScheme.matches;
  const lightness = dark ? 0.33 + 0.3 * at : 0.975 - 0.455 * at;
  const chroma = 0.03 + 0.18 * Math.sin((at * Math.PI) / 2);
  const hue = dark ? 85 - 58 * at : 100 - 73 * Math.sqrt(at);
  return {
    fill: `oklch(${lightness} ${chroma} ${hue})`,
    ink: lightness > 0.66 ? "#1f2430" : "#fff",
  };
}

// Cuts a path in its middle, and spares its last name unless that alone is too long.
function shortened(text, letters) {
  const all = [...text];
  if (all.length <= letters) return text;
  const name = [...text.match(/[^./]*[^\d.*[\],# ×-][\d.*[\],# ×-]*$|$/)[0]].length;
  const room = Math.max(letters - 1, 0);
  if (name > room && name < all.length) return shortened(all.slice(-name).join(""), letters);
  const tail = Math.max(name <= room ? name : 0, Math.ceil(room / 2));
  return `${all.slice(0, room - tail).join("")}…${all.slice(all.length - tail).join("")}`;
}
