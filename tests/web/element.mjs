// A page with nothing but a <bindery-viewer>.
export const SIDE = 192;
export const BACKGROUND = "#203040";

/** Adds the element, and a function `show(src)` that resolves on its "load" event. */
export async function addElement(page, attributes = {}) {
  await page.goto("tests/element.html");
  await page.evaluate(
    ([side, all]) => {
      const element = document.createElement("bindery-viewer");
      for (const [name, value] of Object.entries(all)) element.setAttribute(name, value);
      Object.assign(element.style, { width: `${side}px`, height: `${side}px` });
      document.body.append(element);
      globalThis.viewer = element.viewer;
      globalThis.show = (src) =>
        new Promise((resolve, reject) => {
          element.addEventListener("load", () => resolve());
          element.addEventListener("error", ({ error }) => reject(error));
          element.src = src;
        });
    },
    [SIDE, { background: BACKGROUND, ...attributes }],
  );
}

export const pictureOf = (page) =>
  page.locator("bindery-viewer").screenshot({ style: "::part(marks) { display: none; }" });
export const show = (page, src) => page.evaluate((source) => globalThis.show(source), src);
