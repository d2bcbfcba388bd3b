// Files from a drop or a picker.
import { make } from "./dom.js";

const LEAVE_MS = 100;

/** The files at or below an entry, named by their paths. */
async function filesOf(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const each of batch) files.push(...(await filesOf(each)));
  }
}

/** `open` gets a promise of the files, and whether Shift is held. */
export function acceptDrops(open) {
  let timer = 0;
  const mark = (isOver) => {
    clearTimeout(timer);
    document.body.classList.toggle("dropping", isOver);
  };
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  for (const type of ["dragenter", "dragover"]) {
    addEventListener(type, (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      mark(true);
    });
  }
  // This also comes between any two elements, and then a "dragover" follows at once.
  addEventListener("dragleave", ({ relatedTarget }) => {
    clearTimeout(timer);
    if (!relatedTarget) timer = setTimeout(() => mark(false), LEAVE_MS);
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(false);
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    const lists = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesOf(entry) : [item.getAsFile()];
    });
    if (lists.length > 0)
      open(
        Promise.all(lists).then((found) => found.flat()),
        event.shiftKey,
      );
  });
}

export function pickFiles(open) {
  const picker = make("input", { type: "file", multiple: true, onchange: () => open([...picker.files]) });
  picker.click();
}
