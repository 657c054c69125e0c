// What is shown, and its place in the URL fragment.
import { setFragment } from "./dom.js";
import { model } from "./model.js";
import { iso } from "./words.js";

const NARROWEST = 100;
const FINDING_MARGIN = 60000;
const SHOWS = ["all", "active", "marked"];
const CHANGES_LANES = model.scenarios.some((scenario) => scenario.lanes.length > 0);
const SHOWN_AT_FIRST = CHANGES_LANES ? "marked" : "moment" in model ? "active" : "all";
const TEXTS = { filter: "", show: SHOWN_AT_FIRST, lane: "" };

/** `finding` is the index of a mark in the chosen lane, and `at` the chosen moment. Each may be null. */
export const view = {};

/** Keeps the view over the chart, with a margin so that its ends can be seen. */
export function setRange(from, to) {
  const widest = model.length * 1.1 + 120000;
  const width = Math.min(widest, Math.max(NARROWEST, to - from));
  const margin = Math.min(width / 2, (widest - model.length) / 2);
  view.from = Math.max(-margin, Math.min((from + to - width) / 2, model.length + margin - width));
  view.to = view.from + width;
}

export function resetRange() {
  const [from, to] = model.focus;
  setRange(from - (to - from) / 50, to + (to - from) / 50);
}

export function zoom(factor, centre) {
  setRange(centre - (centre - view.from) * factor, centre + (view.to - centre) * factor);
}

export function pan(widths) {
  const shift = (view.to - view.from) * widths;
  setRange(view.from + shift, view.to + shift);
}

export function chooseMoment(lane, at) {
  Object.assign(view, { lane, at, finding: null });
}

/** Chooses the finding that the fields of a fragment name, if there is one, and zooms to it. */
export function chooseFinding(given) {
  const lane = model.lanes.find((one) => one.id === given.get("lane"));
  const finding = Number.parseInt(given.get("finding"), 10);
  const mark = lane?.marks[finding];
  if (mark) {
    const margin = Math.max(FINDING_MARGIN, (mark.to - mark.from) / 4);
    Object.assign(view, { lane: lane.id, at: mark.from, finding });
    setRange(mark.from - margin, mark.to + margin);
  }
}

/** What is missing from the fragment, or makes no sense, is as at the start. */
export function readFragment() {
  const given = new URLSearchParams(location.hash.slice(1));
  const time = (key) => Date.parse(given.get(key)) - model.origin;
  for (const [key, usual] of Object.entries(TEXTS)) {
    view[key] = given.get(key) ?? usual;
  }
  view.show = SHOWS.includes(view.show) ? view.show : TEXTS.show;
  view.scenario = Math.max(
    0,
    model.scenarios.findIndex((one) => one.name === given.get("after")),
  );
  chooseMoment(view.lane, Number.isNaN(time("at")) ? (model.moment ?? null) : time("at"));
  resetRange();
  chooseFinding(given);
  if (time("from") < time("to")) {
    setRange(time("from"), time("to"));
  }
}

export function writeFragment(method) {
  const fields = [
    ["from", iso(view.from)],
    ["to", iso(view.to)],
  ];
  for (const [key, usual] of Object.entries(TEXTS)) {
    if (view[key] !== usual) {
      fields.push([key, view[key]]);
    }
  }
  if (view.finding !== null) {
    fields.push(["finding", view.finding]);
  } else if (view.at !== null) {
    fields.push(["at", iso(view.at)]);
  }
  if (view.scenario > 0) {
    fields.push(["after", model.scenarios[view.scenario].name]);
  }
  setFragment(fields, method);
}
