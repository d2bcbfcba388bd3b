// What Graffiti keeps: the painter's place and brush, the names of walls, and walls in links and in a second tab.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import * as harness from "./harness.mjs";

const { chooseFiles, drawn, root, until, url } = harness;
const stored = (page, count) => until(page, `(state) => state.decals === ${count} && state.isStored && state.wall`);
const rounded = ({ eye, direction }) => [...eye, ...direction].map((number) => Math.round(100 * number) + 0);

async function turn(page, pixels) {
  const { direction } = await drawn(page);
  await page.mouse.move(200, 300);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(200 + pixels, 300);
  await page.mouse.up({ button: "right" });
  return until(page, `(state) => state.direction[0] !== ${direction[0]}`);
}

/** The dialog opens once the list has been read. Until then it holds the last one, and Escape does not close it. */
async function showWalls(page) {
  await page.click("#show-walls");
  await page.waitForSelector("#walls[open]");
}

/** The brush is stored a moment after it changes. */
function brushIsStored(page, text) {
  const holds = async (wanted) => {
    const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("bindery-graffiti"));
    for (;;) {
      const file = await resultOf(database.transaction("files").objectStore("files").get(["brush", "brush.json"]));
      if ((await file?.blob.text())?.includes(wanted)) return database.close();
    }
  };
  return page.evaluate(holds, text);
}

test("Graffiti's walls", (context) =>
  harness.withPage({ ...harness.COARSE, viewport: { width: 420, height: 640 } }, async (page) => {
    harness.writeSquare("wall");
    const release = await harness.holdBack(page, "**/wall.gltf");
    await page.goto("graffiti.html?model=scratch/wall.gltf&samples=1");

    await context.test("a picture that is opened during a download leaves the model to arrive", async () => {
      await chooseFiles(page, [path.join(root, "docs/images/viewer.jpg")]);
      await page.waitForFunction("graffiti.state?.brush.stamps[0].image.endsWith('viewer.jpg')");
      release();
      await until(page, (state) => state.title.startsWith("wall.gltf") && state.frame.count > 0);
    });

    await context.test("the place, the emoji and the user's picture outlast a reload, with no paint yet", async () => {
      await page.keyboard.press("x");
      await page.fill("#words", "red apple");
      await page.keyboard.press("Enter");
      await until(page, (state) => state.brush.stamps[0].image === "emoji:🍎");
      const before = await turn(page, 30);
      await brushIsStored(page, "🍎");
      await page.reload();
      const after = await drawn(page);
      assert.deepEqual(rounded(after), rounded(before));
      assert.deepEqual(after.brush.stamps.slice(0, 2).map(({ image }) => path.basename(image)), ["emoji:🍎", "viewer.jpg"]);
      await page.mouse.click(180, 350);
      await stored(page, 1);
    });

    let link, sender;
    await context.test("a wall has a name and a thumbnail, and its link the viewpoint", async () => {
      sender = await turn(page, 40);
      await page.click("#share");
      await page.waitForSelector("#sharing[open]");
      link = await page.inputValue("#link");
      await page.keyboard.press("Escape");
      await page.click("[title='viewer.jpg']");
      await page.mouse.click(130, 330);
      await stored(page, 2);
      await page.waitForFunction("graffiti.walls().then(([wall]) => (globalThis.has = wall.thumbnail)), globalThis.has");
      await showWalls(page);
      await page.locator("#wall-list input").pressSequentially("Porch");
      await page.keyboard.press("Escape");
      await showWalls(page);
      assert.equal(await page.inputValue("#wall-list input"), "Porch");
      const opacity = await page.locator("img.thumbnail").evaluate(async (image) => {
        await image.decode();
        const sheet = new OffscreenCanvas(1, 1).getContext("2d");
        sheet.drawImage(image, -90, -80);
        return sheet.getImageData(0, 0, 1, 1).data[3];
      });
      assert.equal(opacity, 255);
      await page.keyboard.press("Escape");
    });

    await context.test("a second tab says that it has a copy, and a refusal shows in the dialog", async () => {
      const second = await page.context().newPage();
      await second.goto(page.url());
      await second.locator(".notice", { hasText: "goes on a copy" }).waitFor();
      await showWalls(second);
      second.once("dialog", (dialog) => dialog.accept());
      await second.click("#wall-list :text('Delete')");
      await second.click("#walls .notice.error:has-text('That wall is open') button");
      await second.close();
    });

    await context.test("when the site's data is cleared, the open wall is stored again, whole", async () => {
      const session = await page.context().newCDPSession(page);
      await session.send("Storage.clearDataForOrigin", { origin: new URL(url).origin, storageTypes: "indexeddb" });
      await page.locator(".notice", { hasText: "data was cleared" }).waitFor();
      await page.mouse.click(150, 370);
      await stored(page, 3);
      assert.deepEqual(await page.locator(".notice.error").allTextContents(), []);
      await page.reload();
      await stored(page, 3);
    });

    await context.test("a link opens at its viewpoint, and one of version 1 faces its paint", async () => {
      await page.goto(link.replace("#", "?samples=1#"));
      assert.deepEqual(rounded(await until(page, (state) => state.decals === 1)), rounded(sender));

      const behind = { image: "emoji:🍎", position: [0, 0, -0.2], direction: [0, 0, 1], size: [0.5, 0.5], depth: 0.4 };
      const painting = JSON.stringify({ version: 1, model: "wall.gltf", decals: [behind, behind] });
      const content = { version: 1, painting, origin: { url: `${url}scratch/wall.gltf` } };
      await page.goto(`graffiti.html?samples=1#paint=${deflateSync(JSON.stringify(content)).toString("base64url")}`);
      const { eye, direction } = await until(page, (state) => state.decals === 2);
      assert.ok(eye[2] < -1 && direction[2] > 0.9, `${eye}; ${direction}`);
    });
  }));
