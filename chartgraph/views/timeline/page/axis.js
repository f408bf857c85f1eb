// The time axis.

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const TICK_PIXELS = 90;

function monthOf(day) {
  const date = new Date(day * DAY);
  return `${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

// Round dates within the span, each as a day and its label.
function ticks([from, to], width) {
  const gap = ((to - from) * TICK_PIXELS) / Math.max(width, TICK_PIXELS);
  const found = [];
  if (gap <= 14) {
    const step = [1, 2, 7, 14].find((days) => days >= gap);
    for (let day = Math.ceil(from / step) * step; day <= to; day += step) {
      found.push([day, `${new Date(day * DAY).getUTCDate()} ${monthOf(day)}`]);
    }
    return found;
  }
  const step = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600].find((n) => n * 30.4 >= gap) ?? 1200;
  const year = new Date(from * DAY).getUTCFullYear();
  for (let month = Math.floor((year * 12) / step) * step; ; month += step) {
    const day = Date.UTC(Math.floor(month / 12), month % 12) / DAY;
    if (day > to) return found;
    if (day >= from) found.push([day, step >= 12 ? String(month / 12) : monthOf(day)]);
  }
}

const uprights = (xs) => xs.map((x) => `M${Math.round(x) + 0.5} 0v40`).join("");

// Draws the axis, and gives the scale with the lines that run down through every row.
function drawAxis() {
  const svg = byId("axis").querySelector("svg");
  const { width } = svg.getBoundingClientRect();
  const [from, to] = view.span;
  const xOf = (day) => ((day - from) / (to - from)) * width;
  const events = [[dayOf(data.patient.index_date), "index date"], [dayOf(data.patient.died), "died"]]
    .filter(([day]) => day !== null);
  const label = (x, y, text, anchor) => (
    Object.assign(svgElement("text", { x, y, "text-anchor": anchor }), { textContent: text })
  );
  const marks = ticks(view.span, width);
  const guides = {
    grid: uprights(marks.map(([day]) => xOf(day))),
    event: uprights(events.map(([day]) => xOf(day))),
  };
  svg.replaceChildren(
    ...Object.entries(guides).map(([name, d]) => path(name, d)),
    ...marks.filter(([day]) => xOf(day) < width - 40).map(([day, text]) => label(xOf(day) + 4, 24, text, "start")),
    ...events.map(([day, text]) => label(xOf(day) - 4, 11, text, "end")),
  );
  return { xOf, guides };
}

function dayAt(clientX) {
  const { left, width } = byId("axis").querySelector("svg").getBoundingClientRect();
  return view.span[0] + ((clientX - left) / width) * (view.span[1] - view.span[0]);
}
