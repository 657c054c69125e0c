// A printed page is light, and has nothing folded.

let closedBeforePrint = [];

export const isPrinting = () => document.documentElement.classList.contains("printing");

addEventListener("beforeprint", () => {
  document.documentElement.classList.add("printing");
  closedBeforePrint.push(...document.querySelectorAll("details:not([open])"));
  for (const details of closedBeforePrint) {
    details.open = true;
  }
});

addEventListener("afterprint", () => {
  document.documentElement.classList.remove("printing");
  for (const details of closedBeforePrint) {
    details.open = false;
  }
  closedBeforePrint = [];
});
