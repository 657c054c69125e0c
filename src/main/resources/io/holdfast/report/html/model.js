// The chart's data, as ChartModel.java writes it, and the words for its times.

export const model = JSON.parse(document.getElementById("model").textContent);

function records(numbers, size, make) {
  return Array.from({ length: numbers.length / size }, (_, i) =>
    make(...numbers.slice(i * size, (i + 1) * size)),
  );
}

function unpack(lane) {
  const text = (index) => model.texts[index];
  for (const track of lane.tracks) {
    track.pieces = records(
      track.pieces,
      9,
      (from, to, tone, basis, value, reason, message, path, line) => ({
        from,
        to,
        tone: text(tone),
        basis: text(basis),
        value: text(value),
        reason: text(reason),
        message: text(message),
        path: text(path),
        line,
      }),
    );
  }
  lane.marks = records(lane.marks, 5, (from, to, verdict, rule, context) => ({
    from,
    to,
    verdict: text(verdict),
    rule: text(rule),
    context: text(context),
  }));
  lane.bars = lane.tracks.filter((track) => track.name !== "version");
  const versions = lane.tracks.find((track) => track.name === "version")?.pieces ?? [];
  lane.versions = versions.filter(
    (piece, i) => versions[i - 1]?.to === piece.from && piece.value !== versions[i - 1].value,
  );
}

for (const lane of [
  ...model.bands,
  ...model.lanes,
  ...model.scenarios.flatMap((one) => one.lanes),
]) {
  unpack(lane);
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

export function iso(time) {
  return new Date(model.origin + Math.round(time)).toISOString();
}

export function stamp(time) {
  if (model.clock === "RELATIVE") {
    const age = model.now - model.origin - time;
    return age < 1000 ? "the capture" : `-${lasting(age)}`;
  }
  return iso(time)
    .slice({ DATED: 0, YEARLESS: 5, DATELESS: 11 }[model.clock], 19)
    .replace("T", " ");
}

export function lasting(millis) {
  const units = [
    [86400000, "d"],
    [3600000, "h"],
    [60000, "m"],
    [1000, "s"],
  ];
  const index = units.findIndex(([size]) => millis >= size);
  if (index < 0) {
    return `${Math.round(millis)}ms`;
  }
  const [size, unit] = units[index];
  const [smallSize, smallUnit] = units[index + 1] ?? [size, ""];
  const small = Math.floor((millis % size) / smallSize);
  return `${Math.floor(millis / size)}${unit}${small ? small + smallUnit : ""}`;
}
