// Zooming, filtering and pointing; and the first drawing.

const SHORTEST_SPAN = 4;
const DRAG_PIXELS = 6;

function setSpan(from, to) {
  if (!WHOLE) return;
  const length = Math.min(Math.max(to - from, SHORTEST_SPAN), WHOLE[1] - WHOLE[0]);
  const start = Math.min(Math.max((from + to - length) / 2, WHOLE[0]), WHOLE[1] - length);
  view.span = [start, start + length];
  drawPlot();
}

function zoom(factor, centre) {
  const [from, to] = view.span;
  const chosen = view.chosen?.day;
  centre ??= isNumber(chosen) && chosen >= from && chosen <= to ? chosen : (from + to) / 2;
  setSpan(centre - (centre - from) * factor, centre + (to - centre) * factor);
}

function pan(share) {
  const [from, to] = view.span;
  setSpan(from + (to - from) * share, to + (to - from) * share);
}

function connectZoom() {
  byId("zoom-in").onclick = () => zoom(0.5);
  byId("zoom-out").onclick = () => zoom(2);
  byId("zoom-all").onclick = () => setSpan(...WHOLE);
  byId("earlier").onclick = () => pan(-0.5);
  byId("later").onclick = () => pan(0.5);
  for (const input of [byId("from"), byId("to")]) {
    input.onkeydown = (event) => event.key === "Enter" && input.blur();
    // On leaving the field, not on each key: a half-typed year is a valid date too.
    input.onblur = () => {
      const [from, to] = [dayOf(byId("from").value) ?? WHOLE[0], dayOf(byId("to").value) ?? WHOLE[1]];
      if (from <= to) setSpan(from - 0.49, to + 0.49);
    };
  }
  byId("plot").addEventListener("wheel", (event) => {
    if (event.ctrlKey) zoom(event.deltaY > 0 ? 1.25 : 0.8, dayAt(event.clientX));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(event.deltaX / 1000);
    else return;
    event.preventDefault();
  }, { passive: false });
}

function showTip(event) {
  const point = pointAt(event);
  const tip = Object.assign(byId("tip"), { hidden: !point });
  if (!point) return;
  const facts = [WORDS[point.status] ?? point.note.type, point.change, point.copied && "copied", shortNumber(point.value)];
  const sentence = point.sentence ? Array.from(point.note.text).slice(...point.sentence).join("") : "";
  tip.textContent = `${dateOf(point.day)} ${point.track.name}: ${facts.filter(Boolean).join(", ")}\n${sentence}`;
  tip.style.left = `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 4)}px`;
  tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 4)}px`;
}

function connectPointer() {
  const [plot, brush] = [byId("plot"), byId("brush")];
  let pressedAt = null;
  const isDrag = (event) => pressedAt !== null && Math.abs(event.clientX - pressedAt) > DRAG_PIXELS;
  plot.onmousedown = (event) => { pressedAt = !event.button && event.target.closest("svg") ? event.clientX : null; };
  plot.onmouseleave = () => { byId("tip").hidden = true; };
  plot.onmousemove = (event) => {
    showTip(event);
    brush.hidden = !isDrag(event);
    if (brush.hidden) return;
    const { top, height } = plot.getBoundingClientRect();
    const [left, width] = [Math.min(pressedAt, event.clientX), Math.abs(event.clientX - pressedAt)];
    Object.entries({ top, height, left, width }).forEach(([side, pixels]) => { brush.style[side] = `${pixels}px`; });
  };
  document.onmouseup = (event) => {
    const point = pressedAt === null ? null : pointAt(event);
    if (isDrag(event)) setSpan(...[dayAt(pressedAt), dayAt(event.clientX)].sort((a, b) => a - b));
    else if (point) choose(point);
    [pressedAt, brush.hidden] = [null, true];
  };
  document.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.target.matches("input, select")) stepTo(neighbour(view.chosen, step));
  };
}

function legendSwitch(name, words, point) {
  const box = element("input", { type: "checkbox", checked: true, name });
  box.onchange = () => {
    view.hidden[box.checked ? "delete" : "add"](name);
    drawPlot();
  };
  return element("label", {}, box, symbol(point), words);
}

function connectFilters() {
  byId("legend").append(
    ...Object.entries(WORDS).map(([status, words]) => legendSwitch(status, words, { status })),
    legendSwitch("copied", "copied text", { status: "present", copied: true }),
    element("span", {}, symbol({ status: "present", change: "first onset" }), "first onset"),
    element("span", {}, symbol({ status: "absent", change: "later denial" }), "later denial"),
  );
  const types = [...new Set(data.notes.map((note) => note.type).filter(Boolean))].sort();
  byId("type").append(...types.map((type) => element("option", { value: type }, type)));
  byId("type").onchange = ({ target }) => { view.type = target.value; drawPlot(); };
  byId("search").oninput = ({ target }) => { view.search = target.value.trim().toLowerCase(); drawPlot(); };
}

function listUndated() {
  const item = (point, text, rest = "") => (
    element("li", {}, element("button", { onclick: () => choose(point) }, text), rest)
  );
  const notes = data.notes.filter((note) => note.day === null).map((note) => {
    const found = new Set(note.mentions.map((mention) => `${mention.track.name} (${WORDS[mention.status]})`));
    return item({ note, day: null }, `${note.type ?? "Note"} ${note.id}`, ` ${[...found].join(", ")}`);
  });
  const items = [...notes, ...codes.filter((code) => code.day === null).map((code) => item(code, code.track.name))];
  byId("undated").querySelector("ul").append(...items);
  byId("undated").hidden = !items.length;
}

connectFilters();
listUndated();
if (WHOLE) {
  connectZoom();
  connectPointer();
}
document.querySelectorAll(".controls").forEach((controls) => { controls.hidden = !WHOLE; });
drawPlot();
addEventListener("resize", drawPlot);
if (data.notes.length) choose(notesTrack.points[0] ?? { note: data.notes[0], day: null });
