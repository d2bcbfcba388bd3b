// Models as they are downloaded: in ZIP archives, and with images that are missing, renamed or of old formats.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { addElement, pictureOf, show } from "./element.mjs";
import { expectSame, root, scratch, withPage, writeSquare } from "./harness.mjs";

const inScratch = (name) => path.join(scratch, name);
const python = (...words) => execFileSync(path.join(root, ".env/bin/python"), words, { cwd: scratch });

/** Four colours, in the format of the name's extension. */
function writeSwatches(name) {
  const colors = "bytes([255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0])";
  python("-c", `from PIL import Image; Image.frombytes("RGB", (2, 2), ${colors}).save("${name}")`);
}

const writeZip = (name, ...files) => python("-m", "zipfile", "--create", name, ...files);
const warningsOf = async (page) => (await page.evaluate("viewer.state")).warnings;

test("downloads", (context) =>
  withPage({ expected: /404 \(Not Found\)|pictures\.zip/ }, async (page) => {
    const requests = [];
    page.context().on("request", (request) => requests.push(path.basename(request.url())));
    await addElement(page, { environment: "none" });
    writeSwatches("swatches.png");
    writeSquare("unpacked", { image: "swatches.png" });
    await show(page, "/scratch/unpacked.gltf");
    const expected = await pictureOf(page);
    const expectSwatches = async (name) => {
      await show(page, `/scratch/${name}`);
      await expectSame(page, expected, await pictureOf(page));
    };

    await context.test("TGA, BMP and GIF give the picture that PNG gives", async () => {
      for (const format of ["tga", "bmp", "gif"]) {
        writeSwatches(`swatches.${format}`);
        writeSquare(format, { image: `swatches.${format}` });
        await expectSwatches(`${format}.gltf`);
        assert.deepEqual(await warningsOf(page), []);
      }
    });

    await context.test("an author's path gives way to the file beside the model", async () => {
      writeSquare("author", { image: "C:\\maps\\swatches.png" });
      await expectSwatches("author.gltf");
      assert.deepEqual((await warningsOf(page)).map(({ code }) => code), ["guessed-value"]);
    });

    await context.test("a ZIP opens, alone or in another, and only then is its decoder fetched", async () => {
      assert.ok(!requests.includes("zip.js"));
      writeSquare("packed", { image: "Swatches.PNG" });
      fs.writeFileSync(inScratch("painting.json"), '{"artist": "unknown"}'); // it is no decal file
      writeZip("inner.zip", "packed.gltf", "packed.bin", "swatches.png", "painting.json");
      writeZip("outer.zip", "inner.zip");
      for (const name of ["inner.zip", "outer.zip"]) await expectSwatches(name);
      assert.ok(!requests.includes("packed.bin"));
      writeZip("pictures.zip", "swatches.png");
      await assert.rejects(show(page, "/scratch/pictures.zip"), /holds "swatches\.png", expected a model/);
    });

    await context.test("an image that cannot be used gives a warning, and the model is drawn", async () => {
      fs.writeFileSync(inScratch("cut.jpg"), Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 0]));
      const causes = {
        "absent.png": /absent\.png.*the server answered 404/,
        "cut.jpg": /cut\.jpg.*the browser cannot decode the image/,
        "../icon.svg": /outside the model's folder; the option assetRoot/,
      };
      for (const [i, [image, cause]] of Object.entries(causes).entries()) {
        writeSquare(`lacking${i}`, { image });
        await show(page, `/scratch/lacking${i}.gltf`);
        const warnings = await warningsOf(page);
        assert.deepEqual(warnings.map(({ code, pointer }) => [code, pointer]), [["missing-image", "/images/0"]]);
        assert.match(warnings[0].cause, cause);
      }
    });
  }));
