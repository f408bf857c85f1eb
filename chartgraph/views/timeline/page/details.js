// The panel that shows the chosen note or code.

const OTHER_ASSOCIATIONS = 4;

function choose(point) {
  view.chosen = point;
  const parts = point.note ? noteParts(point.note, point.track) : codeParts(point);
  byId("details").replaceChildren(...stepper(point), ...parts);
  byId("details").scrollTop = 0;
  drawCursor();
}

function neighbour(point, step) {
  const points = point?.track?.points.filter((each) => each === point || passesFilters(each)) ?? [];
  return points.includes(point) ? points[points.indexOf(point) + step] : undefined;
}

function stepTo(point) {
  if (!point) return;
  const half = (view.span[1] - view.span[0]) / 2;
  if (!isShown(point)) setSpan(point.day - half, point.day + half);
  choose(point);
}

// Marks may lie on top of each other, so the panel steps through all of a track's.
function stepper(point) {
  if (point.day === null) return [];
  const button = (text, to) => element("button", { disabled: !to, onclick: () => stepTo(to) }, text);
  return [element(
    "nav", {}, button("Previous", neighbour(point, -1)),
    element("span", { className: "hint" }, point.track.name), button("Next", neighbour(point, 1)),
  )];
}

function codeParts(code) {
  const line = (each) => element("p", {}, each.track.name + (each.value === null ? "" : `: ${each.value}`));
  const sameDay = codes.filter((each) => each.day === code.day && each !== code);
  return [
    element("h2", {}, code.day === null ? "Undated" : dateOf(code.day)), line(code),
    ...section("Also coded that day", code.day === null ? [] : sameDay.map(line)),
  ];
}

const section = (title, parts) => (parts.length ? [element("h3", {}, title), ...parts] : []);

function noteParts(note, track) {
  const characters = Array.from(note.text ?? ""); // offsets count characters, not UTF-16 units
  const own = note.mentions.filter((mention) => mention.track === track);
  const ownSentences = new Set(own.map((mention) => String(mention.sentence)));
  const others = note.mentions.filter((m) => (m.sentence ? !ownSentences.has(String(m.sentence)) : m.track !== track));
  const change = own.find((mention) => mention.change)?.change;
  const tone = note.tone === null ? "" : `, tone ${note.tone.toFixed(2)}`;
  const whole = element("div", { className: "whole" }, ...marked(note, characters, 0, characters.length));
  return [
    element("h2", {}, [note.date ?? "Undated", note.time, note.type].filter(Boolean).join(" · ")),
    element("p", { className: "hint" }, `Note ${note.id}${tone}`),
    ...section(`${track?.name}${change ? `: ${change}` : ""}`, quotations(note, characters, own)),
    ...section("Diseases, with their associated symptoms", diseaseParts(note, track)),
    ...section(own.length ? "Also in this note" : "In this note", quotations(note, characters, others)),
    note.text ? element("details", { open: !note.mentions.length }, element("summary", {}, "The whole note"), whole) : "",
  ];
}

function statusMark(text, { status, copied, cue }) {
  const mark = element("mark", { className: `${status}${copied ? " copied" : ""}` }, text);
  mark.dataset.status = WORDS[status] + (copied ? ", copied" : "");
  if (cue) mark.title = `Because of: ${cue}`;
  return mark;
}

function quotations(note, characters, mentions) {
  const quoted = new Set();
  return mentions.flatMap((mention) => {
    if (!mention.sentence) {
      const grade = mention.value === null ? "" : ` answer: ${mention.value}`;
      return element("blockquote", {}, statusMark(mention.track.name, mention), grade);
    }
    if (quoted.has(String(mention.sentence))) return [];
    quoted.add(String(mention.sentence));
    return element("blockquote", {}, ...marked(note, characters, ...mention.sentence));
  });
}

// A stretch of the note, with its mentions marked by status and its copied text muted.
function marked(note, characters, from, to) {
  const parts = [];
  let at = from;
  for (const mention of note.mentions) {
    const [start, end] = mention.span ?? [-1, -1];
    if (start < at || end > to) continue;
    parts.push(...plain(note, characters, at, start), statusMark(characters.slice(start, end).join(""), mention));
    at = end;
  }
  return [...parts, ...plain(note, characters, at, to)];
}

function plain(note, characters, from, to) {
  // The spans' ends cut the text into pieces that are fresh and copied in turn.
  const cuts = [from, ...note.copied_spans.map((cut) => Math.min(Math.max(cut, from), to)), to];
  return cuts.slice(1).flatMap((end, index) => {
    const text = characters.slice(cuts[index], end).join("");
    if (!text) return [];
    return index % 2 ? element("span", { className: "copied", title: "Copied from an earlier note" }, text) : text;
  });
}

// The telling mention of each concept in a note: a report before all else, and fresh before copied.
function leadingMentions(note) {
  const rank = (mention) => 2 * Object.keys(WORDS).indexOf(mention.status) + mention.copied;
  const leading = new Map();
  for (const mention of [...note.mentions].sort((a, b) => rank(a) - rank(b))) {
    const id = mention.track.concept;
    if (mention.status !== "family" && !leading.has(id)) leading.set(id, mention);
  }
  return leading;
}

function diseaseParts(note, track) {
  const leading = leadingMentions(note);
  const diseases = [...leading.values()]
    .filter((mention) => data.concepts[mention.track.concept].type === "disease")
    .filter((mention) => mention.track === track || !data.concepts[mention.track.concept].vague)
    .sort((a, b) => (b.track === track) - (a.track === track));
  return diseases.flatMap((mention) => {
    const hasIt = ["present", "historical"].includes(mention.status);
    const edges = hasIt ? data.concepts[mention.track.concept].associated : [];
    const here = edges.filter((edge) => edge.supported !== false && leading.has(edge.id));
    const doubtful = edges.filter((edge) => edge.supported === false && leading.get(edge.id)?.status === "present");
    const elsewhere = edges.filter((edge) => edge.supported && !leading.has(edge.id));
    return [
      element("p", { className: "disease" }, element("b", {}, statusMark(mention.track.name, mention))),
      ...associatedLine("In this note: ", here, (edge) => statusMark(edge.name, leading.get(edge.id))),
      ...associatedLine("In the study, not this note: ", elsewhere.slice(0, OTHER_ASSOCIATIONS), (edge) => edge.name),
      ...associatedLine("In this note, but the link may be chance: ", doubtful.slice(0, OTHER_ASSOCIATIONS), faint),
    ];
  });
}

const faint = (edge) => element("span", { className: "hint" }, edge.name);

function associatedLine(lead, edges, nameOf) {
  const items = edges.flatMap((edge, index) => {
    const interval = edge.low === null ? "" : ` (95% interval ${edge.low.toFixed(2)} to ${edge.high.toFixed(2)})`;
    const title = `Score ${edge.score.toFixed(2)}${interval}, ${edge.patients} patients. An association, not a cause.`;
    return [index ? ", " : "", element("span", { title }, nameOf(edge))];
  });
  const hint = element("span", { className: "hint" }, lead);
  return items.length ? [element("p", { className: "associated" }, hint, ...items)] : [];
}
