// Says in words what one lane shows: one finding, or everything at one moment.
import { element, fieldList } from "./dom.js";
import { model, standsOut, within } from "./model.js";
import { stamp, stretch, when, withZone } from "./words.js";

const MOST_LISTED = 6;
const LONGEST_REPEATED = 100;

/** An item ends just before its `to`, unless it has no length, or `lastsToIt`. */
function isAt(item, time, lastsToIt) {
  return (
    item.from === time || (item.from < time && (time < item.to || (lastsToIt && time === item.to)))
  );
}

/** The last piece of each episode at a moment. Several episodes can share one millisecond. */
function piecesAt(track, time) {
  const pieces = within(track.pieces, time, time).filter((piece) =>
    isAt(piece, time, piece.episode.openEnd && piece.episode.to === time),
  );
  return pieces.filter((piece, i) => piece.episode !== pieces[i + 1]?.episode).slice(-MOST_LISTED);
}

/** Returns a function that gives a long text once, and then only refers to it. */
function withoutRepeats() {
  const given = new Set();
  return (text) => {
    const key = text.replace(/\s+/g, " ").trim();
    const isRepeat = key.length > LONGEST_REPEATED && given.has(key);
    given.add(key);
    return isRepeat ? "the same as above" : text;
  };
}

function ofPiece(piece, inFull, once) {
  const basis = piece.basis === "hinted" ? "inferred" : piece.basis;
  const state = `${piece.value} ${when(piece)}${basis === "observed" ? "" : ` (${basis})`}`;
  if (!inFull) {
    return state;
  }
  const isPart = piece.from > piece.episode.from || piece.to < piece.episode.to;
  const explained = piece.reason || piece.message;
  return element(
    "div",
    "",
    state,
    fieldList([
      ["reason", piece.reason],
      ["message", once(piece.message)],
      [
        "note",
        isPart &&
          explained &&
          piece.from < piece.to &&
          `these words are from ${stretch(piece.from, piece.to)}`,
      ],
      ["at", piece.source],
    ]),
  );
}

function signalsAt(lane, time, isInFull, once) {
  if (lane.tracks.length === 0) {
    return element("p", "hint", "This lane has only the findings of rules that count subjects.");
  }
  const exists = time >= lane.alive[0] && time <= lane.alive[1] && lane.alive[0] < lane.alive[1];
  const fields = [];
  for (const track of lane.tracks) {
    const pieces = piecesAt(track, time);
    for (const piece of pieces) {
      fields.push([track.name, ofPiece(piece, isInFull(track, piece), once)]);
    }
    if (pieces.length === 0) {
      fields.push([track.name, exists ? "not known" : "the object does not exist"]);
    }
  }
  return element(
    "div",
    "signals",
    element("h3", "", `State at ${withZone(stamp(time))}`),
    fieldList(fields),
  );
}

function ofMark(mark, once) {
  const fields = mark.fields.map(([label, text]) => [
    label,
    label === "message" ? once(text) : text,
  ]);
  const verdict = element("span", `verdict ${mark.verdict}`, mark.verdict);
  return element("div", "mark", element("h3", "", verdict, " ", mark.summary), fieldList(fields));
}

function heading(lane) {
  const warning = `What-if: with ${lane.whatIf}. This is simulated, and is not what was recorded.`;
  const guess = "The input does not say when this happened. It is drawn at the start of its run.";
  return [
    element("b", "", lane.id),
    lane.whatIf ? element("p", "simulated", warning) : "",
    lane.timeGuessed ? element("p", "simulated", guess) : "",
  ];
}

/** A finding is shown alone. Only the signals that its rules test come with their reasons. */
export function describeFinding(lane, mark) {
  const isTested = (track, piece) => standsOut(piece) && mark.signals.includes(track.name);
  const once = withoutRepeats();
  return [...heading(lane), ofMark(mark, once), signalsAt(lane, mark.from, isTested, once)];
}

export function describeMoment(lane, time) {
  const marks = lane.marks.filter((mark) => isAt(mark, time, time === model.length));
  const once = withoutRepeats();
  const more = marks.length - MOST_LISTED;
  return [
    ...heading(lane),
    signalsAt(lane, time, (_, piece) => standsOut(piece) || Boolean(piece.reason), once),
    ...marks.slice(0, MOST_LISTED).map((mark) => ofMark(mark, once)),
    more > 0 ? element("p", "hint", `and ${more} more findings at this moment`) : "",
  ];
}
