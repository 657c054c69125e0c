// Turns the pointer, the keys and the fragment into views, and starts the chart.
import {
  change,
  chosenRow,
  closeDetails,
  draw,
  drawSoon,
  layOut,
  restyle,
  rows,
  setUp,
  show,
  stopSaving,
} from "./chart.js";
import { byId, isKeyOf, revealPanel } from "./dom.js";
import { meant, moments } from "./model.js";
import {
  chooseFinding,
  chooseMoment,
  pan,
  readFragment,
  resetRange,
  setRange,
  view,
  writeFragment,
  zoom,
} from "./view.js";

/** A click scrolls to its panel only when it can no longer become a double click. */
const DOUBLE_CLICK_MILLIS = 500;

/** Pixels beside a blip that still hit it. */
const CLICK_REACH = 4;

let revealing = 0;

/** The time under the last first press of the pointer; null if that was not on the chart. */
let pressedAt = null;
let dragged = false;

function goToChosenRow() {
  chosenRow()?.scrollIntoView({ block: "start" });
  chosenRow()?.focus({ preventScroll: true });
}

function followFragment() {
  stopSaving();
  readFragment();
  layOut();
  show();
  if (location.hash.includes("=")) {
    byId("timeline").scrollIntoView();
    goToChosenRow();
  }
}

/** Keeps the filter and the what-if, and lets the browser's Back return to the list. */
function followFinding(event) {
  if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    stopSaving();
    chooseFinding(new URLSearchParams(event.currentTarget.getAttribute("href").slice(1)));
    writeFragment("pushState");
    layOut();
    show();
    goToChosenRow();
  }
}

function centre() {
  return view.at !== null && view.at > view.from && view.at < view.to
    ? view.at
    : (view.from + view.to) / 2;
}

function stepLane(from, by) {
  const row = rows[Math.max(0, Math.min(rows.length - 1, rows.indexOf(from) + by))];
  chooseMoment(row.key, view.at);
  row.focus({ preventScroll: true });
}

function stepChange(row, forwards) {
  const now = view.at ?? (forwards ? view.from : view.to);
  const all = moments(row.lane);
  const next = forwards ? all.find((time) => time > now) : all.findLast((time) => time < now);
  chooseMoment(row.key, next ?? Math.round(now));
  if (view.at < view.from || view.at > view.to) {
    const half = (view.to - view.from) / 2;
    setRange(view.at - half, view.at + half);
  }
}

function toggleDetails(row) {
  const at = row.lane.marks[0]?.from ?? Math.round(centre());
  chooseMoment(row.key, view.at === null ? at : null);
}

const LANE_KEYS = {
  ArrowUp: (row) => stepLane(row, -1),
  ArrowDown: (row) => stepLane(row, 1),
  Home: (row) => stepLane(row, -rows.length),
  End: (row) => stepLane(row, rows.length),
  ArrowLeft: (row, event) => (event.shiftKey ? pan(-0.25) : stepChange(row, false)),
  ArrowRight: (row, event) => (event.shiftKey ? pan(0.25) : stepChange(row, true)),
  Enter: toggleDetails,
  " ": toggleDetails,
  "+": () => zoom(0.5, centre()),
  "=": () => zoom(0.5, centre()),
  "-": () => zoom(2, centre()),
  0: resetRange,
};

const BUTTONS = {
  earlier: () => pan(-0.25),
  later: () => pan(0.25),
  "zoom-in": LANE_KEYS["+"],
  "zoom-out": LANE_KEYS["-"],
  reset: resetRange,
};

function listenToKeys() {
  byId("lanes").onkeydown = (event) => {
    if (event.target.matches(".lane") && isKeyOf(LANE_KEYS, event)) {
      event.preventDefault();
      change(() => LANE_KEYS[event.key](event.target, event));
      document.activeElement.scrollIntoView({ block: "nearest" });
      revealPanel();
    }
  };
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && view.at !== null) {
      change(closeDetails);
    }
  });
}

function timeAt(event) {
  const box = byId("axis").getBoundingClientRect();
  return view.from + ((event.clientX - box.left) / box.width) * (view.to - view.from);
}

function startDrag(down) {
  const canvas = down.target;
  let last = down.clientX;
  dragged = false;
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove = (move) => {
    dragged ||= Math.abs(move.clientX - down.clientX) > 3;
    if (dragged) {
      change(() => pan((last - move.clientX) / canvas.clientWidth));
      last = move.clientX;
    }
  };
  canvas.onlostpointercapture = () => {
    canvas.onpointermove = null;
  };
}

/** The second press of a double click counts wherever it lands, since the first can move the lanes. */
function press(event) {
  clearTimeout(revealing);
  if (event.detail <= 1) {
    pressedAt = event.target.matches(".row canvas") ? timeAt(event) : null;
  } else if (pressedAt !== null) {
    event.preventDefault();
    if (event.detail % 2 === 0) {
      change(() => zoom(event.shiftKey ? 3 : 1 / 3, pressedAt));
    }
  }
}

function clickLane(event) {
  const row = event.target.closest(".lane");
  if (!row || event.detail > 1) {
    return;
  }
  if (event.target !== row.canvas) {
    change(() => chooseMoment(row.key, row.lane.marks[0]?.from ?? Math.round(centre())));
  } else if (!dragged) {
    const reach = (CLICK_REACH * (view.to - view.from)) / row.canvas.clientWidth;
    change(() => chooseMoment(row.key, meant(row.lane, timeAt(event), reach)));
  } else {
    return;
  }
  revealing = setTimeout(revealPanel, DOUBLE_CLICK_MILLIS);
}

function turnWheel(event) {
  const zooms = event.ctrlKey || event.metaKey;
  if (zooms || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
    event.preventDefault();
    change(() =>
      zooms ? zoom(Math.exp(event.deltaY / 300), timeAt(event)) : pan(event.deltaX / 1000),
    );
  }
}

function listenToPointer() {
  const onCanvas = (type, handle) =>
    byId("timeline").addEventListener(
      type,
      (event) => event.target.matches(".row canvas") && handle(event),
      { passive: false },
    );
  onCanvas("pointerdown", (event) => event.button === 0 && startDrag(event));
  onCanvas("wheel", turnWheel);
  addEventListener("mousedown", press);
  byId("lanes").onclick = clickLane;
  for (const link of document.querySelectorAll(".finding > summary a")) {
    link.onclick = followFinding;
  }
}

function listenToTools() {
  for (const [id, action] of Object.entries(BUTTONS)) {
    byId(id).onclick = () => change(action);
  }
  for (const key of ["filter", "show", "scenario"]) {
    byId(key)[key === "filter" ? "oninput" : "onchange"] = () =>
      change(() => {
        view[key] = key === "scenario" ? Number(byId(key).value) : byId(key).value;
        layOut();
      });
  }
}

function listenToBrowser() {
  addEventListener("hashchange", () => location.hash.startsWith("#section-") || followFragment());
  addEventListener("resize", drawSoon);
  matchMedia("(prefers-color-scheme: dark)").onchange = restyle;
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      restyle();
      layOut();
      show();
      draw();
    });
  }
}

setUp();
listenToKeys();
listenToPointer();
listenToTools();
listenToBrowser();
followFragment();
