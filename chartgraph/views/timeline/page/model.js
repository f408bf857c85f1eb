// The chart as lanes of tracks of points, and what the reader has chosen to see.
// A day is a whole number, counted from 1970. Text from the chart is only ever set as text.

const data = JSON.parse(document.getElementById("data").textContent);
const DAY = 86400000;
const WORDS = {
  present: "reported", absent: "denied", possible: "suspected", conditional: "conditional",
  historical: "in the past", family: "family", coded: "coded",
};

const byId = (id) => document.getElementById(id);
const dayOf = (date) => (date ? Date.parse(date) / DAY : null);
const dateOf = (day) => new Date(Math.round(day) * DAY).toISOString().slice(0, 10);
const isNumber = (value) => typeof value === "number";
const shortNumber = (value) => (isNumber(value) && Math.abs(value) < 1 ? String(Number(value.toPrecision(2))) : value);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const notesTrack = { name: "Notes", points: [], stays: data.patient.stays };
const toneTrack = { name: "Tone (higher is better)", points: [] };
const tracks = data.tracks.map((track) => ({ ...track, points: [] }));

function addNote(note) {
  const day = (note.day = dayOf(note.date));
  note.mentions = note.mentions.map(([number, status, span, sentence, cue, copied, value, change]) => (
    { track: tracks[number], note, day, status, span, sentence, cue, copied, value, change }
  ));
  if (day === null) return;
  notesTrack.points.push({ track: notesTrack, note, day, status: "note" });
  if (note.tone !== null) {
    toneTrack.points.push({ track: toneTrack, note, day, status: "note", value: note.tone });
  }
  // One point for each track and status of a note: its turning point, else a fresh mention.
  const weight = (mention) => 2 * Boolean(mention.change) + !mention.copied;
  const drawn = new Set();
  for (const mention of [...note.mentions].sort((a, b) => weight(b) - weight(a))) {
    const key = JSON.stringify([mention.track.lane, mention.track.name, mention.status]);
    if (!drawn.has(key)) mention.track.points.push(mention);
    drawn.add(key);
  }
}

data.notes.forEach(addNote);
const codes = data.codes.map(([number, date, value]) => (
  { track: tracks[number], day: dayOf(date), status: "coded", value }
));
codes.filter((code) => code.day !== null).forEach((code) => code.track.points.push(code));

for (const track of [notesTrack, toneTrack, ...tracks]) {
  const values = track.points.map((point) => point.value).filter(isNumber).sort((a, b) => a - b);
  const isMeasured = values.length && ["note", "coded"].includes(track.points[0].status);
  track.range = isMeasured ? [values[0], values.at(-1)] : null;
  track.onset = track.points.find((point) => point.change === "first onset");
  // What a long lane shows first: the most reported, but not the likes of "disease".
  const counts = (point) => point.change || (!point.copied && ["present", "coded"].includes(point.status));
  track.weight = data.concepts[track.concept]?.vague ? 0 : track.points.filter(counts).length;
}

const lanes = [
  { name: "Notes and stays", colour: "#4a5560", tracks: [notesTrack, toneTrack], keepOrder: true },
  ...data.lanes.map((lane, number) => ({ ...lane, tracks: tracks.filter((t) => t.lane === number) })),
];

function wholeSpan() {
  const ends = [notesTrack, ...tracks].flatMap(({ points }) => [points[0]?.day, points.at(-1)?.day]);
  const stays = data.patient.stays.flatMap((stay) => [dayOf(stay.start), dayOf(stay.end)]);
  const days = [...ends, ...stays, dayOf(data.patient.died)].filter(isNumber);
  if (!days.length) return null;
  const [first, last] = [Math.min(...days), Math.max(...days)];
  const margin = Math.max(3, (last - first) * 0.025);
  return [first - margin, last + margin];
}

const WHOLE = wholeSpan();
const view = {
  span: WHOLE, hidden: new Set(), search: "", type: "", expanded: new Set(), chosen: null,
};

function passesFilters(point) {
  return !view.hidden.has(point.status)
    && !(point.copied && view.hidden.has("copied"))
    && !(view.type && point.note && point.note.type !== view.type);
}

function isShown(point) {
  return point.day >= view.span[0] && point.day <= view.span[1] && passesFilters(point);
}
