// Times and lengths, in the words of TimeFormatter.java and Durations.java.
import { model } from "./model.js";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

export function iso(time) {
  return new Date(model.origin + Math.round(time)).toISOString();
}

export function lasting(length) {
  const millis = Math.round(length);
  const seconds = Math.floor(millis / 1000);
  const pair = (size, unit, smallSize, smallUnit) => {
    const small = Math.floor((seconds % size) / smallSize);
    return `${Math.floor(seconds / size)}${unit}${small ? small + smallUnit : ""}`;
  };
  if (millis % 1000 !== 0 && seconds < 10) {
    return seconds === 0 ? `${millis}ms` : `${seconds}.${Math.floor((millis % 1000) / 100)}s`;
  }
  if (seconds < 3600) {
    return seconds < 60 ? `${seconds}s` : pair(60, "m", 1, "s");
  }
  return seconds < 48 * 3600 ? pair(3600, "h", 60, "m") : pair(86400, "d", 3600, "h");
}

/** The milliseconds before the capture, in whole seconds. */
export function ageOf(time) {
  return Math.trunc((model.now - model.origin - time) / 1000) * 1000;
}

/** The day, as far as the inputs record it. */
export function dayOf(time) {
  const date = iso(time).slice(0, 10);
  const yearless = `${MONTHS[date.slice(5, 7) - 1]} ${date.slice(8)}`;
  return { DATED: date, YEARLESS: yearless }[model.clock] ?? "";
}

export function stamp(time) {
  if (model.clock !== "RELATIVE") {
    return `${dayOf(time)} ${iso(time).slice(11, 19)}`.trim();
  }
  const age = ageOf(time);
  return age === 0
    ? "the capture"
    : `${lasting(Math.abs(age))} ${age > 0 ? "before" : "after"} the capture`;
}

/** Leaves out the end's date if it is the same as the start's. */
export function stretch(from, to) {
  if (stamp(from) === stamp(to) && model.clock === "RELATIVE") {
    return `at ${stamp(from)}`;
  }
  const sameDay = model.clock !== "RELATIVE" && iso(from).slice(0, 10) === iso(to).slice(0, 10);
  return `${stamp(from)} to ${sameDay ? iso(to).slice(11, 19) : stamp(to)}`;
}

export function withZone(text) {
  return model.clock === "RELATIVE" ? text : `${text} UTC`;
}

/** When a piece's episode happened, and for how long. */
export function when({ basis, episode: { from, to, openStart, openEnd } }) {
  if (basis === "hinted" || (from === to && openStart && !openEnd)) {
    return `until ${stamp(to)}, for an unknown time`;
  }
  if (from === to && openEnd) {
    return `at ${stamp(from)}, ${openStart ? "for an unknown time" : "with no record after"}`;
  }
  const length = `for ${openStart || openEnd ? "at least " : ""}${lasting(to - from)}`;
  return `${length}, ${openEnd ? `since ${stamp(from)}` : stretch(from, to)}`;
}
