// The lanes.

const TRACKS_A_LANE = 12;
const NEVER_REPORTED = 1e7; // days, to sort such tracks below the rest
const drawnRows = new WeakMap(); // each row's element, to the points that it shows
let scale = null;

function drawPlot() {
  if (!WHOLE) {
    byId("axis").hidden = true;
    return;
  }
  scale = drawAxis();
  const drawn = lanes.map(laneElement).filter(Boolean);
  const nothing = element("p", { className: "hint end" }, "Nothing fits these dates and filters.");
  byId("lanes").replaceChildren(...(drawn.length ? drawn : [nothing]));
  [byId("from").value, byId("to").value] = view.span.map(dateOf);
  drawCursor();
}

// A long lane shows its most reported tracks, and gathers the rest on one row.
function laneElement(lane) {
  const isFound = (track) => `${track.name}\n${lane.name}`.toLowerCase().includes(view.search);
  const rows = lane.tracks
    .filter((track) => lane.keepOrder || isFound(track))
    .map((track) => ({ track, points: track.points.filter(isShown) }))
    .filter(({ track, points }) => points.length || track.stays?.length);
  if (!rows.length) return null;
  const isLong = rows.length > TRACKS_A_LANE + 1;
  const isExpanded = view.expanded.has(lane);
  if (!lane.keepOrder) rows.sort((a, b) => b.track.weight - a.track.weight);
  const rest = isLong && !isExpanded ? rows.splice(TRACKS_A_LANE) : [];
  const place = ({ track }) => (track.onset ?? track.points[0]).day + (track.weight ? 0 : NEVER_REPORTED);
  if (!lane.keepOrder) rows.sort((a, b) => place(a) - place(b));

  const section = element("section", { className: "lane" }, element("h2", {}, lane.name), ...rows.map(trackRow));
  section.style.setProperty("--lane", lane.colour);
  if (isLong) section.append(moreRow(lane, rest));
  return section;
}

function trackRow({ track, points }) {
  const middle = track.range ? 19 : 11;
  const [low, high] = track.range ?? [0, 0];
  const yOf = ({ value }) => (high > low && isNumber(value) ? 32 - (26 * (value - low)) / (high - low) : middle);
  const aside = track.range ? [...new Set(track.range.map(shortNumber))].join(" to ") : track.onset ? monthOf(track.onset.day) : "";
  const label = labelButton(track.name, aside, () => points.length && choose(points.find((p) => p === track.onset) ?? points[0]));
  const row = rowElement(label, points, [underlay(track, points, yOf), ...markPaths(points, scale.xOf, yOf)]);
  row.classList.toggle("tall", Boolean(track.range));
  drawnRows.get(row).track = track;
  return row;
}

function moreRow(lane, rest) {
  const label = labelButton(rest.length ? `Show ${rest.length} more` : "Show fewer", "", () => {
    if (!view.expanded.delete(lane)) view.expanded.add(lane);
    drawPlot();
  });
  const points = rest.flatMap((row) => row.points);
  const row = rowElement(label, points, markPaths(points.map(({ day }) => ({ day, status: "note" })), scale.xOf, () => 11));
  row.classList.add("more");
  return row;
}

function labelButton(name, aside, onclick) {
  return element(
    "button", { className: "label", title: name, onclick },
    element("span", { className: "name" }, name), element("span", { className: "aside" }, aside),
  );
}

function rowElement(label, points, paths) {
  const svg = svgElement("svg", { "aria-hidden": "true" });
  svg.append(...Object.entries(scale.guides).map(([name, d]) => path(name, d)), path("cursor", ""), ...paths);
  const row = element("div", { className: "row" }, label, svg);
  drawnRows.set(row, { points });
  return row;
}

// Beneath the marks: the stays, a line through measured values, or the course of a finding.
function underlay(track, points, yOf) {
  const level = ([from, to]) => `M${scale.xOf(from)} 11H${scale.xOf(to)}`;
  if (track.stays) {
    return path("stay", track.stays.map((stay) => level([dayOf(stay.start), dayOf(stay.end)])).join(""));
  }
  if (!track.range) return path("course", courses(track).map(level).join(""));
  const line = points.filter((point) => isNumber(point.value)).map((p) => `${scale.xOf(p.day)} ${yOf(p)}`);
  return path("values", line.length ? `M${line.join("L")}` : "");
}

// From each report to the denial that follows it, or else to the last report.
function courses(track) {
  const found = [];
  let open = null;
  for (const { status, copied, change, day } of track.points) {
    if (status === "present" && (change || !copied)) {
      if (!open) found.push((open = [day, day]));
      open[1] = day;
    } else if (change === "later denial" && open) {
      open[1] = day;
      open = null;
    }
  }
  return found;
}

function drawCursor() {
  const day = view.chosen?.day;
  for (const row of byId("lanes").querySelectorAll(".row")) {
    row.querySelector(".cursor").setAttribute("d", isNumber(day) ? uprights([scale.xOf(day)]) : "");
    row.classList.toggle("chosen", Boolean(view.chosen?.track) && drawnRows.get(row).track === view.chosen.track);
  }
}

// The point under the pointer. A turning point is drawn larger, so it wins among near ones.
function pointAt({ target, clientX }) {
  const svg = target.closest(".lane svg");
  if (!svg) return null;
  const x = clientX - svg.getBoundingClientRect().left;
  const distance = (point) => Math.abs(scale.xOf(point.day) - x) - (point.change ? 3 : 0);
  const near = drawnRows.get(svg.parentElement).points.filter((point) => distance(point) < 10);
  return near.sort((a, b) => distance(a) - distance(b))[0] ?? null;
}
