// The chart's data, as ChartModel.java writes it.
import { byId } from "./dom.js";

const OPEN_START = 1;
const OPEN_END = 2;
const CONTINUES = 4;

export const model = JSON.parse(byId("model").textContent);

const textAt = (index) => model.texts[index];
const sourceAt = (path, line) => textAt(path) + (line ? `:${line}` : "");

function records(numbers, size, make) {
  return Array.from({ length: numbers.length / size }, (_, i) =>
    make(...numbers.slice(i * size, (i + 1) * size)),
  );
}

/** A piece has one reason and message. Its episode lasts for as long as the value does. */
function unpackPieces(numbers) {
  let episode;
  return records(numbers, 10, (from, to, edges, tone, basis, value, reason, message, ...source) => {
    if (!(edges & CONTINUES)) {
      episode = { from, openStart: Boolean(edges & OPEN_START) };
    }
    Object.assign(episode, { to, openEnd: Boolean(edges & OPEN_END) });
    return {
      from,
      to,
      episode,
      tone: textAt(tone),
      basis: textAt(basis),
      value: textAt(value),
      reason: textAt(reason),
      message: textAt(message),
      source: sourceAt(...source),
    };
  });
}

function unpackMark([from, to, verdict, summary, fields, sources, signals]) {
  return {
    from,
    to,
    verdict: textAt(verdict),
    summary: textAt(summary),
    fields: [
      ...records(fields, 2, (label, text) => [textAt(label), textAt(text)]),
      ["at", records(sources, 2, sourceAt).join("\n")],
    ],
    signals: signals.map(textAt),
  };
}

function unpack(lane) {
  for (const track of lane.tracks) {
    track.pieces = unpackPieces(track.pieces);
  }
  lane.marks = lane.marks.map(unpackMark);
  lane.bars = lane.tracks.filter((track) => track.name !== "version");
  const versions = lane.tracks.find((track) => track.name === "version")?.pieces ?? [];
  lane.versions = versions.filter(
    (piece, i) => versions[i - 1]?.to === piece.from && piece.value !== versions[i - 1].value,
  );
}

for (const lane of [...model.bands, ...model.lanes]) {
  unpack(lane);
}
for (const scenario of model.scenarios) {
  for (const lane of scenario.lanes) {
    unpack(lane);
    lane.whatIf = scenario.name;
  }
}

/** Whether a piece is neither normal nor absent. */
export function standsOut(piece) {
  return piece.tone !== "quiet" && piece.tone !== "absent";
}

/** The pieces that touch a stretch of time, its ends included. */
export function within(pieces, from, to) {
  const first = (isPast) => {
    let low = 0;
    let high = pieces.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isPast(pieces[middle])) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  };
  return pieces.slice(
    first((piece) => piece.to >= from),
    first((piece) => piece.from > to),
  );
}

/** Every moment at which something begins in a lane, in order. */
export function moments(lane) {
  lane.moments ??= [
    ...new Set(
      [...lane.tracks.flatMap((track) => track.pieces), ...lane.marks].map((item) => item.from),
    ),
  ].sort((a, b) => a - b);
  return lane.moments;
}

/** The moment that a click means: the start of a blip within `reach`, or else its own. */
export function meant(lane, time, reach) {
  const pieces = lane.bars.flatMap((track) => within(track.pieces, time - reach, time + reach));
  const blips = [
    ...pieces
      .filter((piece) => standsOut(piece) || piece.episode.openStart)
      .map((piece) => piece.episode),
    ...lane.marks,
  ].filter((item) => item.to - item.from < 2 * reach);
  const nearest = (items) =>
    items
      .map((item) => item.from)
      .filter((from) => Math.abs(from - time) <= 2 * reach)
      .sort((a, b) => Math.abs(a - time) - Math.abs(b - time))[0];
  const isInTrouble = pieces.some(standsOut);
  return (
    nearest(blips) ??
    (isInTrouble ? undefined : nearest(lane.versions)) ??
    Math.round(Math.max(0, Math.min(model.length, time)))
  );
}
