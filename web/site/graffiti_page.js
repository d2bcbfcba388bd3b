import { Graffiti } from "./bindery.js";
import { all, byId, counted, fromHex, make, show, toHex, watch } from "./dom.js";
import { pickFiles } from "./files.js";
import { prefer, preference } from "./preferences.js";
import { addShell, canvas, optionsFromQuery } from "./shell.js";
import { addWalls } from "./walls.js";

const MAX_EMOJI_SHOWN = 600;

const graffiti = new Graffiti(canvas, optionsFromQuery());
Object.assign(globalThis, { graffiti }); // for the console
const open = (files) => graffiti.open(files);
addShell(graffiti, open, { "^s": () => byId("save").click(), x: pickEmoji });

// The brush

/** The tiles stay, so that the one with the focus keeps it. */
function showStamps({ stamps, chosen }) {
  for (const [index, { image }] of stamps.entries()) {
    const [face, title] = image.startsWith("emoji:") ? [image.slice("emoji:".length), ""] : ["🖼️", image.split("/").pop()];
    const tile = byId("stamps").children[index] ?? byId("stamps").appendChild(make("button"));
    const onclick = () => graffiti.setBrush({ chosen: index });
    Object.assign(tile, { textContent: face, title, ariaLabel: title || null, onclick, ariaPressed: index === chosen });
  }
}

function showBrush({ tool, size, angle, color }) {
  for (const tile of all("[data-tool]")) tile.ariaPressed = tile.dataset.tool === tool;
  for (const part of all("[data-for]")) part.hidden = !part.dataset.for.includes(tool);
  show(byId("size"), Math.log(size));
  const degrees = Math.round((angle * 180) / Math.PI);
  show(byId("angle"), degrees);
  byId("size").ariaValueText = byId("size-text").textContent = `${size.toFixed(2)} m`;
  byId("angle-text").textContent = `${degrees}°`;
  byId("any-color").ariaPressed = color === null;
  if (color) show(byId("color"), toHex(color.map((share) => 255 * share)));
}

async function findEmoji() {
  const found = (await graffiti.findEmoji(byId("words").value)).slice(0, MAX_EMOJI_SHOWN);
  const tiles = found.map(({ characters, name }) => {
    const onclick = () => {
      byId("picker").close();
      graffiti.setBrush({ emoji: characters });
    };
    return make("button", { title: name, ariaLabel: name, onclick }, characters);
  });
  byId("found").replaceChildren(...(tiles.length > 0 ? tiles : ["No emoji has that name."]));
  return tiles;
}

function pickEmoji() {
  byId("words").value = "";
  byId("picker").showModal();
  findEmoji();
}

function chooseColor() {
  const [red, green, blue] = fromHex(byId("color").value);
  graffiti.setBrush({ color: [red / 255, green / 255, blue / 255] });
}

watch(graffiti, ({ brush: { stamps, chosen } }) => ({ stamps, chosen }), showStamps);
watch(graffiti, (state) => state.brush, showBrush);
for (const tile of all("[data-tool]")) tile.onclick = () => graffiti.setBrush({ tool: tile.dataset.tool });
byId("size").oninput = () => graffiti.setBrush({ size: Math.exp(byId("size").value) });
byId("angle").oninput = () => graffiti.setBrush({ angle: (byId("angle").value * Math.PI) / 180 });
byId("color").oninput = byId("color").onclick = chooseColor;
byId("any-color").onclick = () => graffiti.setBrush({ color: null });
byId("more").onclick = pickEmoji;
byId("words").oninput = findEmoji;
byId("words").onkeydown = async (event) => event.key === "Enter" && (await findEmoji())[0]?.click();
byId("erase-all").onclick = () => graffiti.eraseAll();
byId("undo").onclick = () => graffiti.undo();
byId("redo").onclick = () => graffiti.redo();

// Moving

for (const button of all("[data-key]")) {
  button.onpointerdown = (event) => {
    event.preventDefault();
    graffiti.holdKey(button.dataset.key, true);
  };
  button.onpointerup = button.onpointerleave = () => graffiti.holdKey(button.dataset.key, false);
  button.oncontextmenu = (event) => event.preventDefault();
}
byId("fly").onclick = () => graffiti.setModes({ flies: !graffiti.state?.flies });
byId("look").onclick = () => graffiti.setModes({ mouseLooks: true });
const stopLooking = () => graffiti.setModes({ mouseLooks: false });
watch(
  graffiti,
  (state) => state.capturesPointer,
  (captures) => {
    byId("crosshair").hidden = !captures;
    if (captures) canvas.requestPointerLock()?.catch(stopLooking);
    else if (document.pointerLockElement) document.exitPointerLock();
  },
);
document.addEventListener("pointerlockchange", () => document.pointerLockElement || stopLooking());

// The first steps

let [firstEye, hasWalked] = /** @type {[any, boolean]} */ ([undefined, preference("has-walked")]);
graffiti.addEventListener("state", () => {
  const { eye, frame, decals, wall, isStored, canUndo, canRedo, flies } = /** @type {import("./types.js").GraffitiState} */ (
    graffiti.state
  );
  firstEye = frame.count === 0 || graffiti.progress ? undefined : (firstEye ?? eye);
  if (!hasWalked && firstEye && (eye[0] !== firstEye[0] || eye[2] !== firstEye[2])) prefer("has-walked", (hasWalked = true));
  byId("how").hidden = hasWalked || frame.count === 0;
  byId("count").hidden = decals === 0;
  byId("count").value = counted(decals, "decal") + (wall && isStored ? ", kept in this browser" : "");
  byId("undo").disabled = !canUndo;
  byId("redo").disabled = !canRedo;
  byId("fly").ariaPressed = flies;
});

byId("open").onclick = () => pickFiles(open);
addWalls(graffiti);
