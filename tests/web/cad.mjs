// The module's calls for parts, sections, several models and tracing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addElement, BACKGROUND, pictureOf, show, SIDE } from "./element.mjs";
import { loseDevice, psnr, renderNatively, withPage, writeBlocks } from "./harness.mjs";

const LEAST_DB = 40;
const BUDGET = "0.031"; // megabytes: room for one model's image, but not for two
const VIEW = ["--view", "isometric", "--ortho"];
const MARKS = ["--color", "Pump*=#0060ff", "--highlight", "Pump 1", "--ghost", "Slab", "--hide", "Pump 3"];

test("the module's calls for CAD", (context) =>
  withPage({ expected: /404 \(Not Found\)/ }, async (page) => {
    const file = writeBlocks("plant");
    const call = (script) => page.evaluate(`(async () => { ${script} })()`);
    /** The canvas must show what `bindery render` draws with these options. */
    async function expectPicture(...options) {
      const native = renderNatively(...options, "--size", `${SIDE}x${SIDE}`, "--background", BACKGROUND);
      const decibels = await psnr(page, await pictureOf(page), native);
      context.diagnostic(`${options.slice(1).join(" ")}: ${decibels.toFixed(1)} dB`);
      assert.ok(decibels >= LEAST_DB, `the pictures agree to ${decibels} dB`);
    }

    await addElement(page, { view: "isometric", ortho: "", "texture-budget": BUDGET });
    await show(page, "/scratch/plant.gltf");

    await context.test("a trace is refined to the native picture, and then nothing is drawn", async () => {
      const counts = await call(`const counts = new Set();
        viewer.addEventListener("state", () => counts.add(viewer.state.frame.samples));
        await viewer.setLook({ground: true});
        await viewer.setTrace({enabled: true, samples: 2});
        await viewer.capture();
        return [...counts];`);
      assert.deepEqual(counts, [0, 1, 2]);
      await expectPicture(file, ...VIEW, "--trace", "2", "--ground");
      const frames = await page.evaluate("viewer.state.frame.count");
      await call("await viewer.capture()");
      assert.equal(await page.evaluate("viewer.state.frame.count"), frames);

      await call("await viewer.setTrace({samples: 1000000})");
      await call("await viewer.lookFrom('top')");
      assert.equal(await page.evaluate("viewer.state.frame.samples"), 0, "a move abandons it");
      await call("await Promise.all([viewer.setTrace({enabled: false}), viewer.setLook({ground: false})])");
    });

    const annex = writeBlocks("annex", { nodes: [{ mesh: 0, translation: [3.5, 0, 0] }], scenes: [{ nodes: [0] }] });
    let added;
    await context.test("a model that is added takes the images over their budget", async () => {
      assert.equal(await page.evaluate("viewer.state.frame.reducedImages"), 0);
      added = await call("return viewer.add('/scratch/annex.gltf')");
      assert.match(await page.evaluate("viewer.state.notices.at(-1).text"), /2 of the images lost up to 1 of their top mip levels/);
    });

    await context.test(
      "styles, edges and a section, by calls and attributes, match the native program, on a new device",
      async () => {
        const edit = `const element = document.querySelector("bindery-viewer");
        const marks = {highlight: "Pump 1", hide: "Pump 3", ghost: "Slab", edges: ""};
        for (const [name, value] of Object.entries(marks)) element.setAttribute(name, value);
        await Promise.all([viewer.setStyle("Pump*", {color: [0, 96, 255]}),
        viewer.setSection({planes: [{point: [0, 0, 0.2], normal: [0, 0, 1]}], box: {min: [-9, -9, -9], max: [9, 0.3, 9]}}),
        viewer.editSection({slide: 6, share: 0.5}), viewer.lookFrom("isometric")])`;
        // Lost before the shaders for all this are compiled, which SwiftShader would otherwise do twice.
        await loseDevice(page, () => call(edit), "createShaderModule");
        const cuts = ["--section", "z=0", "--section", "y=0.3"];
        await expectPicture(file, annex, ...VIEW, "--edges", ...MARKS, ...cuts, "--texture-budget", BUDGET);
      },
    );

    await context.test("nodes are found by pattern and by extras, and wrong arguments change nothing", async () => {
      assert.deepEqual(await call("return viewer.find('Pump*')"), [1, 2, 3]);
      assert.deepEqual(await call("return viewer.search('CENTRIFUGAL')"), [2]);
      await call("await viewer.setColors(new Uint32Array([1, 2]), [[1, 2, 3], [4, 5, 6]])");
      const refusals = {
        "setStyle([2, 99], {color: null})": /nodes: found 99, expected the index of a node/,
        "setVisible('Valve*', false)": /"Valve\*" matches no node/,
        "setColors('Pump*', [[0, 0, 0]])": /found 1 colours; expected one for each node, which is 3/,
        "setSection({planes: [{point: [0, 0, 0], normal: [0, 0, 0]}]})": /normal: found \[0,0,0\]/,
        "setSection({planes: Array(7).fill({point: [0, 0, 0], normal: [1, 0, 0]})})": /13 planes/,
        "setLook({edgeWidth: 20})": /edgeWidth: found 20, expected a number from 0.5 to 8/,
        "setTrace({samples: 0})": /samples: found 0/,
        "remove(7)": /there is no model 7/,
        "add('/scratch/absent.gltf')": /the server answered 404/,
      };
      for (const [wrong, message] of Object.entries(refusals))
        await assert.rejects(call(`await viewer.${wrong}`), message);
      const { color, properties } = await call("return viewer.node('Pump 2')");
      assert.deepEqual(color, [4, 5, 6]);
      assert.deepEqual(properties, [{ key: "type.kind", value: "<b>Centrifugal</b>" }]);
    });

    await context.test("the first model can go, and takes its part of the selection", async () => {
      await call("await viewer.select(['Roof', 2])");
      assert.deepEqual(await call("return viewer.selected()"), [4, 2]);
      await call("await viewer.remove(viewer.state.models[0].id)");
      const { models, model, frame, selection } = await page.evaluate("viewer.state");
      assert.deepEqual([models, model.name, model.nodes], [[added], "annex.gltf", 2]);
      assert.deepEqual([selection, frame.reducedImages], [null, 0]);
    });
  }));
