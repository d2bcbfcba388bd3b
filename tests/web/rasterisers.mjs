// The three rasterisers against each other in the browser, and the choice that an earlier visit made.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addElement, pictureOf, show } from "./element.mjs";
import { psnr, withModels, withPage } from "./harness.mjs";

// SwiftShader snaps vertices to 1/16 pixel, and compute to 1/256, so their edges differ.
const LEAST_DB = 37;
const MODEL = "/models/DamagedHelmet/DamagedHelmet.glb";

/** Stores what the worker would have, had it timed this adapter. */
async function remember(raster) {
  const { vendor, architecture, device, description } = (await navigator.gpu.requestAdapter()).info;
  const query = new URLSearchParams({ vendor, architecture, device, description });
  const cache = await globalThis.caches.open("bindery-rasterisers-1");
  await cache.put(`/bindery-rasteriser?${query}`, new Response(raster));
}

test("the rasterisers agree, and the one that an earlier visit found fastest is the default", withModels, (context) =>
  withPage({}, async (page) => {
    const draw = async (attributes, expected) => {
      await addElement(page, attributes);
      await show(page, MODEL);
      assert.equal(await page.evaluate("viewer.state.renderer.raster"), expected);
      return pictureOf(page);
    };
    const compute = await draw({}, "compute");
    await page.evaluate(remember, "mixed");
    for (const [attributes, raster] of [
      [{}, "mixed"],
      [{ raster: "hardware" }, "hardware"],
    ]) {
      const decibels = await psnr(page, await draw(attributes, raster), compute);
      context.diagnostic(`${raster}: ${decibels.toFixed(1)} dB`);
      assert.ok(decibels >= LEAST_DB, `${raster} agrees to ${decibels} dB`);
    }
  }),
);
