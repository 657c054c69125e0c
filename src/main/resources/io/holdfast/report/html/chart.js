// Builds the lanes, and turns the pointer, the keys and the fragment into views.
import { describe, element, meant, moments } from "./details.js";
import { lasting, model, stamp, within } from "./model.js";
import { heightOf, legend, paintAxis, paintLane, readPalette } from "./paint.js";
import { pan, readFragment, resetRange, setRange, view, writeFragment, zoom } from "./view.js";

const byId = (id) => document.getElementById(id);
const BAND_HEIGHT = 16;

// Only the rows on the screen are drawn.
const onScreen = new Set();
const watcher = new IntersectionObserver(
  (changes) => {
    for (const change of changes) {
      onScreen[change.isIntersecting ? "add" : "delete"](change.target);
    }
    drawSoon();
  },
  { rootMargin: "300px" },
);

let rows = [];
let frame = 0;
let saving = 0;

function makeRow(lane, key, note, height) {
  const name = element("span", "name", lane.name, note ? element("small", "", note) : "");
  name.title = lane.id;
  const canvas = element("canvas", "");
  canvas.style.height = `${height}px`;
  const names = height === BAND_HEIGHT ? "" : lane.bars.map((track) => track.name).join("\n");
  return Object.assign(element("div", "row", name, element("span", "tracks", names), canvas), {
    lane,
    key,
    canvas,
  });
}

const bandRows = model.bands.map((band) => makeRow(band, band.id, "", BAND_HEIGHT));

function isShown(lane, after) {
  const wanted = view.filter
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const named =
    wanted.length === 0 ||
    wanted.some((word) => `${lane.id} ${lane.name}`.toLowerCase().includes(word));
  const active = () =>
    lane.bars.some((track) =>
      within(track.pieces, ...model.focus).some((piece) => piece.tone !== "quiet"),
    );
  return (
    named &&
    (view.show === "all" ||
      lane.marks.length > 0 ||
      after !== undefined ||
      (view.show === "active" && active()))
  );
}

function layOut() {
  const changed = new Map(model.scenarios[view.scenario]?.lanes.map((lane) => [lane.id, lane]));
  rows = model.lanes
    .filter((lane) => isShown(lane, changed.get(lane.id)))
    .flatMap((lane) => {
      const after = changed.get(lane.id);
      if (!after) {
        return [makeRow(lane, lane.id, "", heightOf(lane))];
      }
      const before = makeRow(lane, lane.id, "before", Math.max(34, heightOf(lane)));
      before.classList.add("before");
      return [before, makeRow(after, `${lane.id} after`, "after", Math.max(34, heightOf(after)))];
    });
  watcher.disconnect();
  onScreen.clear();
  for (const row of rows) {
    row.classList.add("lane");
    row.classList.toggle(
      "marked",
      row.lane.marks.some((mark) => mark.verdict !== "excepted"),
    );
    row.setAttribute("role", "option");
    row.setAttribute("aria-label", `${row.key}, violations: ${row.lane.marks.length}`);
    watcher.observe(row);
  }
  byId("lanes").replaceChildren(...rows);
  byId("none").hidden = rows.length > 0;
  for (const key of ["filter", "show", "scenario"]) {
    byId(key).value = view[key];
  }
}

function draw() {
  frame = 0;
  paintAxis(byId("axis"), view);
  for (const row of bandRows) {
    paintLane(row.canvas, row.lane, view, []);
  }
  for (const row of onScreen) {
    paintLane(row.canvas, row.lane, view, model.bands);
  }
}

function drawSoon() {
  if (frame === 0) {
    frame = requestAnimationFrame(draw);
  }
}

function chosenRow() {
  return rows.find((row) => row.key === view.lane);
}

function show() {
  const chosen = chosenRow();
  for (const row of rows) {
    row.tabIndex = row === (chosen ?? rows[0]) ? 0 : -1;
    row.setAttribute("aria-selected", row === chosen);
  }
  byId("range").value =
    `${stamp(view.from)} to ${stamp(view.to)} UTC (${lasting(view.to - view.from)})`;
  byId("details").hidden = !chosen || view.at === null;
  const told = `${view.lane} ${view.at} ${view.scenario}`;
  if (!byId("details").hidden && byId("details").dataset.told !== told) {
    const close = element("button", "", "Close");
    close.onclick = () => change(KEYS.Escape);
    byId("details").dataset.told = told;
    byId("details").replaceChildren(close, ...describe(chosen.lane, view.at));
  }
  drawSoon();
}

/** Browsers limit how often the address may change, so it waits for a pause. */
function change(action) {
  action();
  show();
  clearTimeout(saving);
  saving = setTimeout(writeFragment, 80);
}

function follow() {
  clearTimeout(saving);
  readFragment();
  layOut();
  show();
  if (location.hash.length > 1) {
    byId("top").scrollIntoView();
    chosenRow()?.scrollIntoView({ block: "center" });
    chosenRow()?.focus({ preventScroll: true });
  }
}

function centre() {
  return view.at !== null && view.at > view.from && view.at < view.to
    ? view.at
    : (view.from + view.to) / 2;
}

function stepLane(by) {
  const row =
    rows[Math.max(0, Math.min(rows.length - 1, rows.indexOf(document.activeElement) + by))];
  view.lane = row.key;
  row.focus();
  row.scrollIntoView({ block: "nearest" });
}

function stepChange(forwards) {
  const row = document.activeElement;
  const now = view.at ?? (forwards ? view.from : view.to);
  const all = moments(row.lane);
  view.lane = row.key;
  view.at =
    (forwards ? all.find((time) => time > now) : all.findLast((time) => time < now)) ??
    Math.round(now);
  if (view.at < view.from || view.at > view.to) {
    const half = (view.to - view.from) / 2;
    setRange(view.at - half, view.at + half);
  }
}

const KEYS = {
  ArrowUp: () => stepLane(-1),
  ArrowDown: () => stepLane(1),
  Home: () => stepLane(-rows.length),
  End: () => stepLane(rows.length),
  ArrowLeft: (event) => (event.shiftKey ? pan(-0.25) : stepChange(false)),
  ArrowRight: (event) => (event.shiftKey ? pan(0.25) : stepChange(true)),
  "+": () => zoom(0.5, centre()),
  "=": () => zoom(0.5, centre()),
  "-": () => zoom(2, centre()),
  0: resetRange,
  Escape: () => {
    view.at = null;
    chosenRow()?.focus({ preventScroll: true });
  },
};

const BUTTONS = {
  earlier: () => pan(-0.25),
  later: () => pan(0.25),
  "zoom-in": KEYS["+"],
  "zoom-out": KEYS["-"],
  reset: resetRange,
};

function timeAt(event) {
  const box = byId("axis").getBoundingClientRect();
  return view.from + ((event.clientX - box.left) / box.width) * (view.to - view.from);
}

function startDrag(down) {
  const canvas = down.target;
  const row = rows.find((one) => one.canvas === canvas);
  let last = down.clientX;
  let dragged = false;
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove = (move) => {
    dragged ||= Math.abs(move.clientX - down.clientX) > 3;
    if (dragged) {
      change(() => pan((last - move.clientX) / canvas.clientWidth));
      last = move.clientX;
    }
  };
  canvas.onpointerup = canvas.onpointercancel = (up) => {
    canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
    if (row && !dragged && up.type === "pointerup") {
      change(() => {
        view.lane = row.key;
        view.at = meant(row.lane, timeAt(up), (4 * (view.to - view.from)) / canvas.clientWidth);
      });
    }
  };
}

function listen() {
  const onCanvas = (type, handle) =>
    byId("timeline").addEventListener(
      type,
      (event) => event.target.matches(".row canvas") && handle(event),
      { passive: false },
    );
  onCanvas("pointerdown", (event) => event.button === 0 && startDrag(event));
  onCanvas("dblclick", (event) => change(() => zoom(event.shiftKey ? 3 : 1 / 3, timeAt(event))));
  onCanvas("wheel", (event) => {
    const zooms = event.ctrlKey || event.metaKey;
    if (zooms || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      event.preventDefault();
      change(() =>
        zooms ? zoom(Math.exp(event.deltaY / 300), timeAt(event)) : pan(event.deltaX / 1000),
      );
    }
  });
  byId("lanes").onkeydown = (event) => {
    if (Object.hasOwn(KEYS, event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      change(() => KEYS[event.key](event));
    }
  };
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
  // A click on the finding that is already shown changes no fragment.
  for (const link of document.querySelectorAll(".finding a")) {
    link.addEventListener("click", () => link.hash === location.hash && follow());
  }
  addEventListener("hashchange", follow);
  addEventListener("resize", drawSoon);
  matchMedia("(prefers-color-scheme: dark)").onchange = restyle;
}

function restyle() {
  readPalette();
  byId("legend").replaceChildren();
  for (const [meaning, lane] of legend()) {
    const canvas = element("canvas", "sample");
    byId("legend").append(element("span", "", canvas, meaning));
    paintLane(canvas, lane, { from: 0, to: 1, at: null }, []);
  }
  drawSoon();
}

byId("timeline").hidden = false;
byId("bands").append(...bandRows);
byId("scenario").append(...model.scenarios.map((one, i) => new Option(one.name, i)));
byId("what-if").hidden = model.scenarios.length === 0;
restyle();
listen();
follow();
