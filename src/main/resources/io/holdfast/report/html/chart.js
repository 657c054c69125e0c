// Keeps the lanes, the panel and the fragment in step with the view.
import { describeFinding, describeMoment } from "./details.js";
import { byId, closePanel, element, openPanel } from "./dom.js";
import { bandRows, buildRows } from "./lanes.js";
import { model } from "./model.js";
import { legend, paintAxis, paintLane, readPalette } from "./paint.js";
import { isPrinting } from "./print.js";
import { chooseMoment, view, writeFragment } from "./view.js";
import { lasting, stretch, withZone } from "./words.js";

const LONGEST_TRACK_NAME = 26;

// Only the rows on the screen are drawn.
const onScreen = new Set();
const watcher = new IntersectionObserver(
  (changes) => {
    for (const { isIntersecting, target } of changes) {
      onScreen[isIntersecting ? "add" : "delete"](target);
    }
    drawSoon();
  },
  { rootMargin: "300px" },
);

export let rows = [];
let frame = 0;
let saving = 0;
let inPanel = "";

export function layOut() {
  rows = buildRows(() => change(layOut));
  watcher.disconnect();
  onScreen.clear();
  for (const row of rows) {
    watcher.observe(row);
  }
  for (const key of ["filter", "show", "scenario"]) {
    byId(key).value = view[key];
  }
}

export function draw() {
  frame = 0;
  for (const canvas of document.querySelectorAll(".axis")) {
    paintAxis(canvas, view);
  }
  for (const row of bandRows) {
    paintLane(row.canvas, row.lane, view, []);
  }
  for (const row of isPrinting() ? rows : onScreen) {
    paintLane(row.canvas, row.lane, view, model.bands);
  }
}

export function drawSoon() {
  if (frame === 0) {
    frame = requestAnimationFrame(draw);
  }
}

export function chosenRow() {
  return rows.find((row) => row.key === view.lane);
}

export function closeDetails() {
  chooseMoment(view.lane, null);
  chosenRow()?.focus({ preventScroll: true });
}

function showPanel(row) {
  const wanted = `${view.lane} ${view.at} ${view.finding}`;
  if (!row || view.at === null) {
    closePanel();
  } else if (wanted !== inPanel || !byId("details")) {
    const mark = row.lane.marks[view.finding];
    const content = mark ? describeFinding(row.lane, mark) : describeMoment(row.lane, view.at);
    openPanel(row, content, () => change(closeDetails));
  }
  inPanel = wanted;
}

export function show() {
  const chosen = chosenRow();
  for (const row of rows) {
    row.tabIndex = row === (chosen ?? rows[0]) ? 0 : -1;
    row.classList.toggle("chosen", row === chosen);
    row.setAttribute("aria-expanded", row === chosen && view.at !== null);
  }
  byId("range").value =
    `${withZone(stretch(view.from, view.to))} (${lasting(view.to - view.from)})`;
  byId("timeline").style.setProperty("--top", `${byId("top").offsetHeight}px`);
  showPanel(chosen);
  drawSoon();
}

/** Browsers limit how often the address may change, so it waits for a pause. */
export function change(action) {
  action();
  show();
  stopSaving();
  saving = setTimeout(writeFragment, 80);
}

export function stopSaving() {
  clearTimeout(saving);
}

export function restyle() {
  readPalette();
  byId("legend").replaceChildren();
  for (const [meaning, lane] of legend()) {
    const canvas = element("canvas", "sample");
    byId("legend").append(element("span", "", canvas, meaning));
    paintLane(canvas, lane, { from: 0, to: 1, at: null }, []);
  }
  drawSoon();
}

export function setUp() {
  const longestName = model.lanes
    .flatMap((lane) => lane.bars)
    .reduce((longest, track) => Math.max(longest, track.name.length), 0);
  const width = 12 + 6.5 * Math.min(LONGEST_TRACK_NAME, longestName);
  byId("timeline").style.setProperty("--tracks", `${width}px`);
  byId("timeline").hidden = false;
  byId("bands").append(...bandRows);
  byId("scenario").append(...model.scenarios.map((one, i) => new Option(one.name, i)));
  byId("what-if").hidden = model.scenarios.length === 0;
  restyle();
}
