// Each status has a shape as well as a colour, so that the page reads in grey too.

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const square = (x, y, r) => `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;
const diamond = (x, y) => `M${x} ${y - 4.5}l4.5 4.5l-4.5 4.5l-4.5 -4.5z`;
const SHAPES = {
  present: (x, y) => circle(x, y, 4),
  absent: (x, y) => `M${x - 3} ${y - 3}l6 6m0 -6l-6 6`,
  possible: diamond,
  conditional: (x, y) => `M${x} ${y - 4}l4 7h-8z`,
  historical: (x, y) => circle(x, y, 3.2),
  family: diamond,
  coded: (x, y) => square(x, y, 3.5),
  note: (x, y) => `M${x} ${y - 4}v8`,
};
const FRAME_GAP = 50;
const TURNS = { "first onset": (x, y) => circle(x, y, 8), "later denial": (x, y) => square(x, y, 7) };

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  return made;
}

const path = (className, d) => svgElement("path", { class: className, d });

// Marks that look alike share one path, and those on one spot are drawn once:
// that keeps tens of thousands quick. Turning points go on top.
function markPaths(points, xOf, yOf) {
  const layers = { copied: new Map(), fresh: new Map(), "later denial": new Map(), "first onset": new Map() };
  const add = (layer, name, d) => layers[layer].set(name, (layers[layer].get(name) ?? new Set()).add(d));
  let lastFrame = -Infinity;
  for (const point of points) {
    const { status, copied } = point;
    const [x, y] = [Math.round(xOf(point.day)), Math.round(yOf(point))];
    // Where denials crowd, framing each would hide the reports between them. Zooming shows all.
    const change = x - lastFrame < FRAME_GAP ? null : point.change;
    if (change === "later denial") lastFrame = x;
    const layer = change ?? (copied ? "copied" : "fresh");
    if (change) add(layer, `turn ${status}`, TURNS[change](x, y));
    add(layer, `mark ${status}${copied ? " copied" : ""}`, SHAPES[status](x, y));
  }
  return Object.values(layers).flatMap((layer) => [...layer].map(([name, ds]) => path(name, [...ds].join(""))));
}

function symbol(point) {
  const svg = svgElement("svg", { "aria-hidden": "true" });
  svg.append(...markPaths([point], () => 10, () => 10));
  return svg;
}
