// Graffiti's walls: the one that the page opens with, the list of those that are stored, and saving and sharing.
import { byId, counted, download, make, watch } from "./dom.js";
import { prefer, preference } from "./preferences.js";
import { query } from "./shell.js";

const GALLERY = "builtin:gallery";

/** The address names the stored wall, so that a reload finds it. */
function showAddress(wall) {
  const address = new URL(location.pathname + location.search, location.href);
  for (const key of ["model", "assetRoot", "wall"]) address.searchParams.delete(key);
  if (wall) address.searchParams.set("wall", wall);
  history.replaceState(null, "", address);
}

function thumbnailOf(blob) {
  if (!blob) return make("div", { className: "thumbnail" });
  const src = URL.createObjectURL(blob);
  return make("img", { className: "thumbnail", alt: "", src, onload: () => URL.revokeObjectURL(src) });
}

/** @param {import("./bindery.js").Graffiti} graffiti */
export function addWalls(graffiti) {
  function makeItem({ id, name, place, thumbnail, decals, time }) {
    const facts = `${place}, ${counted(decals, "decal")}, ${new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`;
    const title = make("input", { value: name, placeholder: "Unnamed wall", ariaLabel: "The wall's name", maxLength: 100 });
    title.oninput = () => graffiti.renameWall(id, title.value);
    const disabled = id === graffiti.state?.wall;
    const open = () => {
      byId("walls").close();
      return graffiti.openWall(id);
    };
    const remove = () => confirm(`Delete this wall for good?\n${title.value || facts}`) && graffiti.deleteWall(id).then(list);
    const buttons = Object.entries({ Open: open, Delete: remove }).map(([label, onclick]) => make("button", { disabled, onclick }, label));
    return make("li", {}, thumbnailOf(thumbnail), title, make("small", {}, facts), make("div", { className: "line" }, ...buttons));
  }

  async function list() {
    const walls = await graffiti.walls();
    byId("no-walls").hidden = walls.length > 0;
    byId("wall-list").replaceChildren(...walls.map(makeItem));
  }

  async function start() {
    const [model, link] = [query.get("model"), new URLSearchParams(location.hash.slice(1)).get("paint")];
    const last = preference("viewpoint", "sessionStorage");
    const viewpoint = last?.address === location.href ? last.viewpoint : undefined;
    if (link) return graffiti.openLink(link, viewpoint);
    if (model) return graffiti.open(model, { assetRoot: query.get("assetRoot") ?? undefined, viewpoint });
    // A browser that allows no storage can still paint.
    const wall = query.get("wall") ?? (await graffiti.walls().catch(() => []))[0]?.id;
    return wall ? graffiti.openWall(wall, last?.wall === wall ? viewpoint : undefined) : graffiti.open(GALLERY, { viewpoint });
  }

  let hadWall = false;
  watch(
    graffiti,
    (state) => state.wall,
    (wall) => (hadWall ||= Boolean(wall)) && showAddress(wall),
  );
  addEventListener("pagehide", () => {
    if (!graffiti.state?.frame.count) return;
    const { eye, direction, flies, wall } = graffiti.state;
    prefer("viewpoint", { address: location.href, wall, viewpoint: { eye, direction, flies } }, "sessionStorage");
  });
  addEventListener("beforeunload", (event) => graffiti.state?.isStored === false && event.preventDefault());
  addEventListener("hashchange", start);
  byId("save").onclick = async () => download(await graffiti.saveArchive());
  byId("show-walls").onclick = () => list().then(() => byId("walls").showModal());
  byId("new-wall").onclick = () => graffiti.open(GALLERY);
  byId("share").onclick = async () => {
    byId("link").value = new URL(`${location.pathname}#paint=${await graffiti.link()}`, location.href).href;
    byId("sharing").showModal();
    byId("link").select();
  };

  start().catch(async (error) => {
    if (error.code !== "Superseded" && !graffiti.failure) await graffiti.open(GALLERY);
    throw error;
  });
}
