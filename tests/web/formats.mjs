// STL and PLY in the site, and the tree and colours of a building's elements.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { ATTRIBUTES } from "../../web/src/settings.js";
import * as harness from "./harness.mjs";

const { chooseFiles, drawn, scratch, until } = harness;
const OPTIONS = { ...harness.COARSE, viewport: { width: 1000, height: 500 } };

function write(name, lines) {
  fs.writeFileSync(`${scratch}/${name}`, lines.join("\r\n"));
  return `${scratch}/${name}`;
}

test("other formats and elements", (context) =>
  harness.withPage(OPTIONS, async (page) => {
    const element = (name, kind, storey, x) => ({ name, mesh: 0, translation: [x, 0, 0], extras: { class: kind, storey } });
    const nodes = [element("North", "IfcWall", "Ground", -3), element("Entrance", "IfcDoor", "Ground", 0), element("Gable", "IfcWall", "Attic", 3)];
    harness.writeSquare("house", { nodes, scenes: [{ nodes: [0, 1, 2] }] });
    await page.goto("?model=scratch/house.gltf&samples=1");
    await drawn(page);
    await page.click(".tools [data-panel=parts]");
    const rowsBecome = (...texts) =>
      page.waitForFunction(
        (wanted) => new RegExp(`^${wanted.join(".*")}`).test([...document.querySelectorAll("#rows .row:not([hidden]) .label")].map((each) => each.textContent).join(" ")),
        texts,
      );

    await context.test("the tree groups by class, and a search finds a class", async () => {
      await page.selectOption("#group-by", "class");
      await rowsBecome("IfcDoor", "IfcWall");
      await page.selectOption("#group-by", "");
      await page.fill("#search", "door");
      await rowsBecome("IfcDoor", "Entrance");
      assert.equal(await page.locator("#rows .row:visible").count(), 1);
      await page.fill("#search", "");
    });

    await context.test("colours by a property have a legend", async () => {
      await page.selectOption("#color-by", "storey");
      await page.waitForSelector("#legend li");
      assert.deepEqual((await page.locator("#legend li").allTextContents()).sort(), ["Attic (1)", "Ground (2)"]);
    });

    await context.test("no setting's attribute is one that HTML gives every element", async () => {
      const isTaken = (name) => !["undefined", "function"].includes(typeof document.createElement("span")[name]);
      assert.ok(await page.evaluate(isTaken, "style"));
      for (const name of Object.keys(ATTRIBUTES)) assert.ok(!(await page.evaluate(isTaken, name)), name);
    });

    await context.test("an STL and a PLY open", async () => {
      const facet = ["facet normal 0 0 1", "outer loop", "vertex 0 0 0", "vertex 1 0 0", "vertex 0 1 0", "endloop", "endfacet"];
      await chooseFiles(page, [write("part.STL", ["solid part", ...facet, "endsolid part"])]);
      await until(page, (state) => state.model.triangles === 1);
      const header = ["ply", "format ascii 1.0", "element vertex 4", ...[..."xyz"].map((axis) => `property float ${axis}`)];
      const faces = ["element face 1", "property list uchar int vertex_indices", "end_header"];
      await chooseFiles(page, [write("scan.ply", [...header, ...faces, "0 0 0", "1 0 0", "1 1 0", "0 1 0", "4 0 1 2 3"])]);
      assert.deepEqual((await until(page, (state) => state.model.triangles === 2)).notices, []);
    });
  }));
