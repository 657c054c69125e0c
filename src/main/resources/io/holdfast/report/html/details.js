// Says in words what one lane shows at one moment. Text only ever goes in as text.
import { lasting, model, stamp, within } from "./model.js";

const MOST_LISTED = 6;

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function when(item) {
  if (item.basis === "hinted") {
    return `until ${stamp(item.to)}, for an unknown time`;
  }
  const open = item.from === 0 || item.to === model.length ? "at least " : "";
  return `for ${open}${lasting(item.to - item.from)}, ${stamp(item.from)} to ${stamp(item.to)}`;
}

function isAt(item, time) {
  return item.from === time || (item.from < time && time < item.to);
}

function ofPiece(piece) {
  return [
    `${piece.value} ${when(piece)} (${piece.basis === "hinted" ? "inferred" : piece.basis})`,
    piece.reason && `reason: ${piece.reason}`,
    piece.tone !== "quiet" && piece.message && `message: ${piece.message}`,
    piece.tone !== "quiet" && piece.path && `at ${piece.path}${piece.line ? `:${piece.line}` : ""}`,
  ]
    .filter(Boolean)
    .join(piece.tone === "quiet" ? "; " : "\n");
}

/** The violations first, then the signals that are amiss, then the others. */
export function describe(lane, time) {
  const marks = lane.marks
    .filter((mark) => isAt(mark, time))
    .slice(0, MOST_LISTED)
    .map((mark) => [
      mark.verdict,
      [`${mark.rule}; ${when(mark)}`, mark.context].filter(Boolean).join("\n"),
    ]);
  const amiss = [];
  const others = [];
  for (const track of lane.tracks) {
    const pieces = within(track.pieces, time, time).filter((piece) => isAt(piece, time));
    for (const piece of pieces.slice(-MOST_LISTED)) {
      (piece.tone === "quiet" ? others : amiss).push([track.name, ofPiece(piece)]);
    }
    if (pieces.length === 0) {
      others.push([track.name, "not known"]);
    }
  }
  return [
    element("b", "", `${lane.id} at ${stamp(time)} UTC`),
    element(
      "dl",
      "",
      ...[...marks, ...amiss, ...others].flatMap(([label, text]) => [
        element("dt", "", label),
        element("dd", "", text),
      ]),
    ),
  ];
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

/** The moment that a click means: the start of a blip within `reach`, which is hard to hit, or else its own. */
export function meant(lane, time, reach) {
  const blips = [
    ...lane.bars.flatMap((track) => within(track.pieces, time - reach, time + reach)),
    ...lane.marks,
  ].filter((item) => item.tone !== "quiet" && item.to - item.from < 2 * reach);
  return (
    [...blips, ...lane.versions]
      .map((item) => item.from)
      .filter((from) => Math.abs(from - time) <= 2 * reach)
      .sort((a, b) => Math.abs(a - time) - Math.abs(b - time))[0] ?? Math.round(time)
  );
}
