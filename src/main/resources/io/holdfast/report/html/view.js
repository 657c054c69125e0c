// What is shown, and its place in the URL fragment.
import { iso, model } from "./model.js";

const NARROWEST = 100;
const SHOWS = ["all", "active", "marked"];
const TEXTS = { filter: "", show: model.scenarios.length ? "marked" : "all", lane: "" };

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
  view.at = Number.isNaN(time("at")) ? null : time("at");
  if (time("from") < time("to")) {
    setRange(time("from"), time("to"));
  } else {
    resetRange();
  }
}

export function writeFragment() {
  const fields = [
    ["from", iso(view.from)],
    ["to", iso(view.to)],
  ];
  for (const [key, usual] of Object.entries(TEXTS)) {
    if (view[key] !== usual) {
      fields.push([key, view[key]]);
    }
  }
  if (view.at !== null) {
    fields.push(["at", iso(view.at)]);
  }
  if (view.scenario > 0) {
    fields.push(["after", model.scenarios[view.scenario].name]);
  }
  history.replaceState(
    null,
    "",
    `#${new URLSearchParams(fields).toString().replaceAll("%3A", ":")}`,
  );
}
