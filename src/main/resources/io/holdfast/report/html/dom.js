// Builds elements, and the panel of details. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** A list of `[label, text]` pairs, without those that have no text. */
export function fieldList(fields) {
  return element(
    "dl",
    "",
    ...fields
      .filter(([, text]) => text)
      .flatMap(([label, text]) => [element("dt", "", label), element("dd", "", text)]),
  );
}

export function closePanel() {
  byId("details")?.remove();
}

/** Opens the panel below a row. The row stays where it is on the screen, under the pointer. */
export function openPanel(row, content, close) {
  const top = row.getBoundingClientRect().top;
  const button = element("button", "usage", "Close");
  button.onclick = close;
  const panel = element("div", "", button, ...content);
  panel.id = "details";
  panel.setAttribute("role", "region");
  panel.setAttribute("aria-label", "Details");
  closePanel();
  row.after(panel);
  row.setAttribute("aria-describedby", panel.id);
  scrollBy(0, row.getBoundingClientRect().top - top);
}

/** Scrolls as little as it takes to show the panel, and never past its row. */
export function revealPanel() {
  byId("details")?.scrollIntoView({ block: "nearest" });
  byId("details")?.previousElementSibling.scrollIntoView({ block: "nearest" });
}

/** Whether the key is one of these, and is not a shortcut of the browser's. */
export function isKeyOf(keys, event) {
  return Object.hasOwn(keys, event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
}

/** Replaces the fragment. A page in another's frame has no address of its own. */
export function setFragment(fields, method = "replaceState") {
  if (location.protocol !== "about:") {
    history[method](null, "", `#${new URLSearchParams(fields).toString().replaceAll("%3A", ":")}`);
  }
}
