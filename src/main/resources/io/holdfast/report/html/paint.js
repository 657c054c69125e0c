// Draws lanes and the axis on canvases. Every difference in colour is one of shape too.
import { model, standsOut, within } from "./model.js";
import { ageOf, dayOf, iso, lasting } from "./words.js";

const TRACK = 13;
const PADDING = 4;
const THINNEST = 3;
const BAR_HEIGHT = { band: 9, paused: 3, busy: 7, fault: 9, down: 9 };
const ABSENT_DASH = [1, 6];
const LINE_DASH = { observed: [], inferred: [6, 3], assumed: [1, 3], hinted: [1, 3] };
const MARK = {
  fail: ["down", 2, []],
  warn: ["fault", 1.5, [4, 2]],
  excepted: ["ink", 1, [1, 2]],
  "what-if": ["band", 1.5, [6, 2, 1, 2]],
};
const MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 360, 720, 1440, 2880, 10080, 43200, 129600, 525600];
const STEPS = [10, 100, 1000, 2000, 5000, 10000, 30000, ...MINUTES.map((count) => count * 60000)];

let palette;

/** Takes the colours from the style sheet, which has one set for light and one for dark. */
export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  const names = [
    "paper",
    "ink",
    "faint",
    "line",
    "hatch",
    "quiet",
    "band",
    "paused",
    "busy",
    "fault",
    "down",
  ];
  palette = Object.fromEntries(
    names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
  );
  palette.tile = document.createElement("canvas");
  palette.tile.width = palette.tile.height = 5;
  const pen = palette.tile.getContext("2d");
  pen.strokeStyle = palette.hatch;
  stroke(pen, [0, 5], [5, 0]);
}

export function heightOf(lane) {
  return Math.max(1, lane.bars.length) * TRACK + 2 * PADDING;
}

function stroke(pen, ...points) {
  pen.beginPath();
  for (const [x, y] of points) {
    pen.lineTo(x, y);
  }
  pen.stroke();
}

/** A cleared canvas, and the x of a time on it. */
function prepare(canvas, range) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const x = (time) =>
    Math.max(-9, Math.min(width + 9, ((time - range.from) / (range.to - range.from)) * width));
  return { pen, x, width, height };
}

/** Calls `draw` for each item that adds a pixel to those of its kind, so that a dense lane costs little. */
function thinned(items, x, kindOf, draw) {
  const reached = {};
  for (const item of items) {
    const right = Math.ceil(x(item.to));
    const kind = kindOf(item);
    if (right !== reached[kind] || x(item.from) < right - 2) {
      reached[kind] = right;
      draw(item, x(item.from), x(item.to));
    }
  }
}

function paintBar({ pen, x: xOf }, piece, left, right, top) {
  const width = Math.max(THINNEST, right - left);
  const x = (left + right - width) / 2;
  const height = BAR_HEIGHT[piece.tone];
  const y = top + (TRACK - height) / 2;
  pen.fillStyle = pen.strokeStyle = palette[piece.tone];
  pen.globalAlpha = piece.basis === "observed" ? 1 : 0.3;
  pen.fillRect(x, y, width, height);
  pen.globalAlpha = 1;
  if (piece.basis !== "observed") {
    pen.setLineDash(width > 12 ? LINE_DASH[piece.basis] : []);
    pen.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
  }
  const whole = piece.episode ?? piece;
  if (piece.tone === "fault" && xOf(whole.to) - xOf(whole.from) > 8) {
    const from = Math.max(x - 1, xOf(whole.from) + 2);
    pen.fillStyle = palette.paper;
    pen.fillRect(
      from,
      top + TRACK / 2 - 1.5,
      Math.max(0, Math.min(x + width, xOf(whole.to) - 2) - from),
      3,
    );
  }
}

/** A normal state is a thin line. An absent condition is a row of upright strokes. */
function paintLine(pen, piece, left, right, y) {
  const isAbsent = piece.tone === "absent";
  pen.lineWidth = isAbsent ? 5 : 1;
  pen.setLineDash(isAbsent ? ABSENT_DASH : LINE_DASH[piece.basis]);
  stroke(pen, [Math.min(left, right - THINNEST), y], [right, y]);
  pen.lineWidth = 1;
}

function paintTrack({ pen, x }, lane, track, top, range) {
  const pieces = within(track.pieces, range.from, range.to);
  const known = (piece) => piece.basis !== "hinted";
  const kindOf = (piece) => piece.tone + piece.basis;
  pen.fillStyle = pen.createPattern(palette.tile, "repeat");
  let reached = x(lane.alive[0]);
  for (const piece of [...pieces.filter(known), { from: lane.alive[1], to: lane.alive[1] }]) {
    if (x(piece.from) - reached > 0.5) {
      pen.fillRect(reached, top + 1, x(piece.from) - reached, TRACK - 2);
    }
    reached = x(piece.to);
  }
  pen.strokeStyle = palette.quiet;
  thinned(
    pieces.filter((piece) => !standsOut(piece)),
    x,
    kindOf,
    (piece, left, right) => paintLine(pen, piece, left, right, top + TRACK / 2),
  );
  thinned(pieces.filter(standsOut), x, kindOf, (piece, left, right) =>
    paintBar({ pen, x }, piece, left, right, top),
  );
  pen.setLineDash([]);
}

function frameOf(left, right, height) {
  const width = Math.max(THINNEST, right - left) + 7;
  return [(left + right - width) / 2, 2, width, height - 4];
}

function paintMarks({ pen, x, height }, lane, range) {
  for (const [verdict, [colour, thickness, dash]] of Object.entries(MARK).reverse()) {
    pen.strokeStyle = palette[colour];
    pen.lineWidth = thickness;
    pen.setLineDash(dash);
    const marks = lane.marks.filter(
      (mark) => mark.verdict === verdict && mark.to >= range.from && mark.from <= range.to,
    );
    thinned(
      marks,
      x,
      () => verdict,
      (_, left, right) => pen.strokeRect(...frameOf(left, right, height)),
    );
  }
  pen.setLineDash([]);
  pen.lineWidth = 1;
}

/** `bands` are shaded behind the lane, and `range.at` is the chosen moment. */
export function paintLane(canvas, lane, range, bands) {
  const sheet = prepare(canvas, range);
  const { pen, x, height } = sheet;
  pen.fillStyle = palette.band;
  pen.globalAlpha = 0.07;
  for (const band of bands) {
    const open = within(band.bars[0].pieces, range.from, range.to).filter(
      (piece) => piece.tone === "band",
    );
    thinned(
      open,
      x,
      () => "band",
      (_, left, right) => pen.fillRect(left, 0, right - left, height),
    );
  }
  const chosen = range.lane === lane.id && !lane.whatIf && lane.marks[range.finding];
  if (chosen) {
    pen.fillStyle = palette[MARK[chosen.verdict][0]];
    pen.globalAlpha = 0.15;
    pen.fillRect(...frameOf(x(chosen.from), x(chosen.to), height));
  }
  pen.globalAlpha = 1;
  for (const [i, track] of lane.bars.entries()) {
    paintTrack(sheet, lane, track, (height - lane.bars.length * TRACK) / 2 + i * TRACK, range);
  }
  paintMarks(sheet, lane, range);
  pen.strokeStyle = pen.fillStyle = palette.ink;
  for (const version of within(lane.versions, range.from, range.to)) {
    const at = x(version.from);
    stroke(pen, [at, height - 8], [at + 3, height - 4], [at, height], [at - 3, height - 4]);
    pen.fill();
  }
  if (range.at !== null) {
    pen.globalAlpha = 0.45;
    stroke(pen, [x(range.at), 0], [x(range.at), height]);
  }
}

function axisLabel(time, step) {
  if (model.clock === "RELATIVE") {
    const age = ageOf(time);
    return age === 0 ? "capture" : `${age > 0 ? "-" : "+"}${lasting(Math.abs(age))}`;
  }
  const isMidnight = (model.origin + time) % 86400000 === 0;
  const end = step < 1000 ? 22 : step < 60000 ? 19 : 16;
  return (isMidnight && dayOf(time)) || iso(time).slice(11, end);
}

export function paintAxis(canvas, range) {
  const { pen, x, width, height } = prepare(canvas, range);
  const step = STEPS.find((one) => (one / (range.to - range.from)) * width >= 95) ?? STEPS.at(-1);
  pen.font = "12px system-ui, sans-serif";
  pen.fillStyle = pen.strokeStyle = palette.faint;
  const zero = model.clock === "RELATIVE" ? model.now - model.origin : -model.origin;
  for (
    let time = Math.ceil((range.from - zero) / step) * step + zero;
    time <= range.to;
    time += step
  ) {
    const label = axisLabel(time, step);
    stroke(pen, [x(time), height - 14], [x(time), height]);
    if (x(time) + 4 + pen.measureText(label).width <= width) {
      pen.fillText(label, x(time) + 4, height - 5);
    }
  }
}

/** Each look with its meaning, as a tiny lane. */
export function legend() {
  const piece = (tone, basis) => ({ from: 0, to: 1, tone, basis });
  const lane = (pieces, more) => ({
    alive: [0, 1],
    bars: pieces ? [{ pieces }] : [],
    marks: [],
    versions: [],
    ...more,
  });
  const mark = (verdict) => lane(null, { marks: [{ from: 0.3, to: 0.7, verdict }] });
  return [
    ["failure", mark("fail")],
    ["warning", mark("warn")],
    ["excepted", mark("excepted")],
    ...(model.scenarios.length > 0 ? [["changed by the what-if", mark("what-if")]] : []),
    ["down", lane([piece("down", "observed")])],
    ["degraded or firing", lane([piece("fault", "observed")])],
    ["progressing or pending", lane([piece("busy", "observed")])],
    ["the same, inferred", lane([piece("busy", "inferred")])],
    ["paused", lane([piece("paused", "observed")])],
    ["normal", lane([piece("quiet", "observed")])],
    ["inferred normal", lane([piece("quiet", "inferred")])],
    ["assumed normal", lane([piece("quiet", "assumed")])],
    ["absent", lane([piece("absent", "observed")])],
    ["unknown", lane([])],
    ["new version", lane(null, { versions: [{ from: 0.5, to: 1 }] })],
  ];
}
