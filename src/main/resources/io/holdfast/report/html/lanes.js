// Chooses the lanes that are shown, and builds their rows.
import { byId, element } from "./dom.js";
import { model, standsOut, within } from "./model.js";
import { heightOf } from "./paint.js";
import { isPrinting } from "./print.js";
import { view } from "./view.js";

const BAND_HEIGHT = 17;

/** On paper the axis is repeated, so that each sheet has one. */
const LANES_BETWEEN_AXES = 12;

/** The kinds whose lanes with no trouble the user has unfolded. */
const unfolded = new Set();

function makeRow(lane, key, note, height) {
  const notes = [lane.namespace, lane.timeGuessed && "the time is not on record", note]
    .filter(Boolean)
    .map((text) => element("small", "", text));
  const name = element("span", "name", lane.name, ...notes);
  name.title = lane.id;
  const canvas = element("canvas", "");
  canvas.style.height = `${height}px`;
  const tracks = element("span", "tracks", lane.bars.map((track) => track.name).join("\n"));
  return Object.assign(element("div", "row", name, tracks, canvas), { lane, key, canvas });
}

export const bandRows = model.bands.map((band) => makeRow(band, band.id, "", BAND_HEIGHT));

function laneRow(lane, key, note, ...classes) {
  const row = makeRow(lane, key, note, heightOf(lane));
  const isMarked = lane.marks.some((mark) => ["fail", "warn"].includes(mark.verdict));
  row.classList.add("lane", ...classes, ...(isMarked ? ["marked"] : []));
  row.setAttribute("role", "button");
  row.setAttribute("aria-label", `${lane.id} ${note}, findings: ${lane.marks.length}`);
  return row;
}

function rowsOf(lane, after) {
  return after
    ? [
        laneRow(lane, lane.id, "as recorded", "before"),
        laneRow(after, `${lane.id} after`, `what-if: ${after.whatIf}`, "after"),
      ]
    : [laneRow(lane, lane.id, "")];
}

/** A term matches what is shown of a lane. With a slash in it, it is taken for a subject's id. */
function matches(lane, term) {
  return (term.includes("/") ? lane.id : `${lane.name} ${lane.namespace}`)
    .toLowerCase()
    .includes(term);
}

/** Commas separate terms. So do spaces, except in a name such as "pool worker". */
function filterTerms() {
  return view.filter
    .toLowerCase()
    .split(",")
    .map((term) => term.trim())
    .filter(Boolean)
    .flatMap((term) =>
      model.lanes.some((lane) => matches(lane, term)) ? term : term.split(/\s+/),
    );
}

function isActive(lane) {
  return lane.bars.some((track) => within(track.pieces, ...model.focus).some(standsOut));
}

function foldButton(kind, count, toggled) {
  const lanes = count === 1 ? "lane" : "lanes";
  const button = element(
    "button",
    "fold",
    `${kind}: ${count} more ${lanes}, with no unexpected outage or fault on record`,
  );
  button.kind = kind;
  button.setAttribute("aria-expanded", unfolded.has(kind));
  button.onclick = () => {
    unfolded[unfolded.has(kind) ? "delete" : "add"](kind);
    toggled();
    [...byId("lanes").children].find((one) => one.kind === kind).focus();
  };
  return button;
}

/** Fills the list of lanes, and returns its rows. The chosen lane is always among them. */
export function buildRows(toggled) {
  const changed = new Map(model.scenarios[view.scenario]?.lanes.map((lane) => [lane.id, lane]));
  const terms = filterTerms();
  const isChosen = (lane) => view.at !== null && view.lane.replace(/ after$/, "") === lane.id;
  const isNamed = (lane) => terms.length === 0 || terms.some((term) => matches(lane, term));
  const isShown = (lane) =>
    isPrinting() ||
    view.show === "all" ||
    lane.marks.length > 0 ||
    changed.has(lane.id) ||
    (view.show === "active" && isActive(lane));
  const folds = terms.length === 0 && view.show === "all" && !isPrinting();
  const groups = new Map([["", []]]);
  for (const lane of model.lanes.filter((one) => isChosen(one) || (isNamed(one) && isShown(one)))) {
    const kind = folds && !changed.has(lane.id) ? lane.foldedUnder : "";
    (groups.get(kind) ?? groups.set(kind, []).get(kind)).push(lane);
  }
  let printed = 0;
  const children = document.createDocumentFragment();
  for (const [kind, lanes] of groups) {
    if (kind) {
      children.append(foldButton(kind, lanes.length, toggled));
    }
    for (const lane of lanes.filter((one) => !kind || unfolded.has(kind) || isChosen(one))) {
      children.append(...rowsOf(lane, changed.get(lane.id)));
      if (isPrinting() && ++printed % LANES_BETWEEN_AXES === 0) {
        children.append(element("div", "row", element("canvas", "axis")));
      }
    }
  }
  byId("lanes").replaceChildren(children);
  byId("none").hidden = byId("lanes").hasChildNodes();
  return [...byId("lanes").querySelectorAll(".lane")];
}
