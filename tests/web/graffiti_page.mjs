// The site's Graffiti, used as a person would. The wall is one square, which SwiftShader draws quickly.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import * as harness from "./harness.mjs";

const { chooseFiles, drawn, expectSame, loseDevice, psnr, renderNatively, root, scratch, screenshot, touch, until } =
  harness;
const PHONE = { ...harness.COARSE, viewport: { width: 420, height: 640 }, hasTouch: true };

const decals = (page, count) => until(page, `(state) => state.decals === ${count} && state.isStored`);

/** Without the preview under the pointer. */
async function picture(page) {
  await page.mouse.move(1, 1);
  await page.evaluate("graffiti.setBrush({})");
  return screenshot(page);
}

test("Graffiti", (context) =>
  harness.withPage(PHONE, async (page) => {
    harness.writeSquare("wall");
    await page.goto("graffiti.html?model=scratch/wall.gltf&samples=1");
    await drawn(page);
    const bare = await picture(page);
    let painted;

    await context.test("sprays by mouse and by finger, undoes and redoes", async () => {
      await page.mouse.click(150, 300);
      await decals(page, 1);
      const one = await picture(page);
      assert.ok((await psnr(page, bare, one)) < 35);

      await page.keyboard.press("x");
      await page.fill("#words", "red apple");
      await page.keyboard.press("Enter");
      await until(page, (state) => state.brush.stamps[0].image === "emoji:🍎");
      await touch(page, [[270, 380]]);
      await decals(page, 2);
      painted = await picture(page);
      const [red, green] = await page.evaluate(async () => {
        const { data, width } = await globalThis.graffiti.capture();
        const top = document.querySelector("canvas").getBoundingClientRect().top;
        return [...data.subarray(4 * (width * Math.round((380 - top) / 2) + 135)).subarray(0, 2)];
      });
      assert.ok(red > 1.5 * green, `the apple is ${red}, ${green}`);

      await page.click("#undo");
      await decals(page, 1);
      await expectSame(page, one, await picture(page));
      await page.keyboard.press("Control+y");
      await decals(page, 2);
    });

    await context.test("undoes after a slider has been touched, and sprays nothing more", async () => {
      await page.click("#angle");
      await page.keyboard.press("Control+z");
      await decals(page, 1);
      await page.focus("#size");
      await page.keyboard.press("Control+y");
      await decals(page, 2);
    });

    await context.test("recovers from a lost device with its paint", async () => {
      await loseDevice(page, () => page.evaluate("graffiti.capture()"));
      await expectSame(page, painted, await picture(page));
    });

    let link;
    await context.test("makes a link", async () => {
      await page.click("#share");
      await page.waitForSelector("#sharing[open]");
      link = await page.inputValue("#link");
      await page.keyboard.press("Escape");
    });

    await context.test("keeps a wall across a reload, with a picture of the user's own", async () => {
      await chooseFiles(page, [path.join(root, "docs/images/viewer.jpg")]);
      await until(page, (state) => state.brush.stamps[0].image.endsWith("viewer.jpg"));
      await page.mouse.click(250, 270);
      await decals(page, 3);
      const before = await picture(page);
      fs.renameSync(path.join(scratch, "wall.bin"), path.join(scratch, "away.bin"));
      await page.reload();
      await decals(page, 3);
      fs.renameSync(path.join(scratch, "away.bin"), path.join(scratch, "wall.bin"));
      await expectSame(page, before, await picture(page));
    });

    await context.test("erases, and saves one archive, which the command draws alike and the site opens", async () => {
      await page.click("[data-tool=eraser]");
      for (const place of [
        [150, 300],
        [270, 380],
      ])
        await page.mouse.click(...place); // emoji fonts differ
      const { eye } = await decals(page, 1);
      const archive = await harness.downloadBy(page, "#save");

      const { width, height } = await page.locator("canvas").boundingBox();
      await page.addStyleTag({ content: "main { background: #000 }" });
      const camera = ["--eye", eye.join(), "--target", "0,0,0", "--fov", String(180 / Math.PI)];
      const view = [...camera, "--size", `${width / 2}x${height / 2}`, "--msaa", "1", "--background", "#000000"];
      const shown = await picture(page);
      assert.ok(
        (await psnr(page, shown, renderNatively(archive, ...view))) >= 35,
      );
      assert.ok((await psnr(page, shown, renderNatively(path.join(scratch, "wall.gltf"), ...view))) < 35);

      const { wall } = await decals(page, 1);
      await harness.dragIn(page, [archive]);
      await until(page, `(state) => state.wall && state.wall !== "${wall}" && state.decals === 1 && state.isStored`);
      await expectSame(page, shown, await picture(page));
    });

    await context.test("opens the link as a new wall, and keeps the old one", async () => {
      await page.goto(link.replace("#", "?samples=1#"));
      await decals(page, 2);
      await expectSame(page, painted, await picture(page));
      await page.click("#show-walls");
      await page.waitForSelector("#walls[open]");
      assert.match(await page.textContent("#wall-list small"), /^wall\.gltf, 1 decal,/);
      await assert.rejects(page.evaluate("graffiti.openLink('eJwr')"), /The link holds no wall/);
    });
  }));
