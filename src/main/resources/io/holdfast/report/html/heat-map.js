// Opens a cell of a fleet's heat map: the findings of its run for its subject.
import {
  byId,
  closePanel,
  element,
  fieldList,
  isKeyOf,
  openPanel,
  revealPanel,
  setFragment,
} from "./dom.js";

const CELL_WORDS = {
  assumed: "pass, partly assumed",
  damaged: "not read whole",
  unseen: "not judged",
};

let chosenCell = null;

function runOf(cell) {
  const heading = cell.closest("table").tHead.rows[0].cells[cell.cellIndex];
  return byId(heading.querySelector("a").getAttribute("href").slice(1));
}

const subjectOf = (cell) => cell.parentElement.dataset.subject;
const runName = (run) => run.querySelector("summary").childNodes[1].textContent.trim();
const resultsOf = (cell) => byId("cell-texts").children[cell.dataset.text]?.textContent;

function label(cell) {
  const run = runOf(cell);
  const verdict = resultsOf(cell) ?? run.querySelector(".verdict").textContent;
  cell.title = `${subjectOf(cell) ?? "All subjects"} in ${runName(run)}: ${verdict}`;
}

/** The row "the whole run" has no subject, and shows all findings. */
function describeCell(cell) {
  const run = runOf(cell);
  const subject = subjectOf(cell);
  const copies = (nodes) => [...nodes].map((node) => node.cloneNode(true));
  const findings = copies(run.querySelectorAll(".finding")).filter(
    (finding) => !subject || finding.querySelector("b").textContent === subject,
  );
  for (const [i, finding] of findings.entries()) {
    finding.open = Boolean(subject) || i === 0;
  }
  const [runVerdict, ...runTitle] = copies(run.querySelector("summary").childNodes);
  const verdict = element(
    "span",
    `verdict ${cell.className}`,
    CELL_WORDS[cell.className] ?? cell.className,
  );
  const cause = runVerdict.matches(".fail") && run.closest(".group").querySelector("b").textContent;
  return [
    element("h3", "", subject ? verdict : runVerdict, subject ? ` ${subject} in` : "", ...runTitle),
    fieldList([["rules", resultsOf(cell)]]),
    ...findings,
    fieldList([["the run", cause ? `failed: ${cause}` : subject && runVerdict.textContent]]),
    ...copies(run.querySelectorAll(":scope > dl")),
  ];
}

/** A grid is one stop of the Tab key. */
function focusCell(cell) {
  cell.closest("table").querySelector('td[tabindex="0"]')?.removeAttribute("tabindex");
  cell.tabIndex = 0;
  cell.focus();
}

function closeCell() {
  closePanel();
  chosenCell.removeAttribute("aria-selected");
  focusCell(chosenCell);
  chosenCell = null;
  setFragment([]);
}

function openCell(cell) {
  chosenCell?.removeAttribute("aria-selected");
  chosenCell = cell;
  cell.setAttribute("aria-selected", true);
  focusCell(cell);
  openPanel(cell.parentElement, describeCell(cell), closeCell);
  revealPanel();
  setFragment([
    ["run", runName(runOf(cell))],
    ["subject", subjectOf(cell) ?? ""],
  ]);
}

/** An open panel follows the focus. */
function move(cell, down, right) {
  const rows = [...cell.closest("tbody").rows];
  const clamp = (least, index, list) => list[Math.max(least, Math.min(list.length - 1, index))];
  const row = clamp(0, rows.indexOf(cell.parentElement) + down, rows);
  (chosenCell ? openCell : focusCell)(clamp(1, cell.cellIndex + right, row.cells));
}

const CELL_KEYS = {
  ArrowUp: (cell) => move(cell, -1, 0),
  ArrowDown: (cell) => move(cell, 1, 0),
  ArrowLeft: (cell) => move(cell, 0, -1),
  ArrowRight: (cell) => move(cell, 0, 1),
  Home: (cell) => move(cell, 0, -Infinity),
  End: (cell) => move(cell, 0, Infinity),
  Enter: openCell,
  " ": openCell,
};

function unfold(node) {
  for (let at = node; at; at = at.parentElement.closest("details")) {
    at.open = true;
  }
}

/** A fragment names a cell, or a run in the lists. */
function followCellFragment() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const link of given.has("run") ? document.querySelectorAll(".grid thead a") : []) {
    const heading = link.parentElement;
    const row = [...link.closest("table").tBodies[0].rows].find(
      (one) => (one.dataset.subject ?? "") === given.get("subject"),
    );
    if (row && runName(runOf(heading)) === given.get("run")) {
      unfold(link.closest("details"));
      openCell(row.cells[heading.cellIndex]);
    }
  }
  const run = document.querySelector(".run:target");
  unfold(run);
  run?.scrollIntoView();
}

for (const table of document.querySelectorAll(".grid table")) {
  const onCell = (type, handle) =>
    table.addEventListener(
      type,
      (event) => event.target.matches("td") && handle(event.target, event),
    );
  table.querySelector("td").tabIndex = 0;
  onCell("click", openCell);
  onCell("pointerover", label);
  onCell("focusin", label);
  onCell("keydown", (cell, event) => {
    if (isKeyOf(CELL_KEYS, event)) {
      event.preventDefault();
      CELL_KEYS[event.key](cell);
    }
  });
}
addEventListener("keydown", (event) => event.key === "Escape" && chosenCell && closeCell());
addEventListener("hashchange", followCellFragment);
followCellFragment();
