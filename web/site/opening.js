// How models come into the viewer's page: by its address, the welcome card or a drop. And links back to them.
import { all, byId, copy, download } from "./dom.js";
import { pickFiles } from "./files.js";
import { query } from "./shell.js";
import { fragmentOf, viewInAddress } from "./view_link.js";

const FIRST_SCENE = "builtin:showcase";

const nameOf = (url) => decodeURIComponent(new URL(url, location.href).pathname.replace(/.*\//, ""));

function showWelcome(isShown) {
  byId("welcome").hidden = !isShown;
  byId("open").ariaExpanded = isShown;
}

/**
 * Returns the function that opens or adds files.
 * @param {import("./bindery.js").Viewer} viewer
 */
export function addOpening(viewer) {
  /** What the scene was opened from, unless that was the user's own files. */
  let urls = [];
  let assetRoot = query.get("assetRoot") ?? undefined;
  /** @type {ReturnType<typeof viewInAddress>} A link's, which waits for a model that the link could not name. */
  let waitingView;

  function addressFor(models) {
    const address = new URL(location.pathname + location.search, location.href);
    for (const key of ["model", "assetRoot"]) address.searchParams.delete(key);
    for (const model of models) address.searchParams.append("model", model);
    if (assetRoot && models.length > 0) address.searchParams.set("assetRoot", assetRoot);
    return address;
  }

  const measure = (view) => Promise.all((view?.measurements ?? []).map(([from, to]) => viewer.measure(from, to, { add: true })));

  async function openUrls(models, view) {
    const [first, ...more] = models;
    // The view may name the parts of any of them.
    const settings = more.length === 0 ? view?.settings : undefined;
    await Promise.all([viewer.open(first, { assetRoot, settings }), ...more.map((url) => viewer.add(url, { assetRoot }))]);
    urls = models;
    await Promise.all([view && !settings && viewer.configure(view.settings, { skipInvalid: true }), measure(view)]);
  }

  /** Runs what opens a model or another file, and keeps the address true. */
  async function change(open, url) {
    showWelcome(false);
    const [before, view] = [viewer.state?.model, waitingView];
    try {
      await open(view?.settings);
    } finally {
      if (viewer.state?.model !== before) {
        [urls, assetRoot, waitingView] = [url ? [url] : [], undefined, undefined];
        history.replaceState(null, "", addressFor(urls));
        await measure(view);
      }
    }
  }

  const openUrl = (url) => change((settings) => viewer.open(url, { settings }), url);
  const openFiles = (files, adds = false) => change((settings) => (adds ? viewer.add(files) : viewer.open(files, { settings })));

  async function share() {
    // A generated scene is not among the models.
    const names = viewer.state?.models.map(({ name }) => name) ?? [];
    const shared = urls.length > 1 ? urls.filter((url) => url.startsWith("builtin:") || names.includes(nameOf(url))) : urls;
    const address = addressFor(shared);
    address.hash = await fragmentOf(viewer);
    byId("link").value = address.href;
    byId("link-note").textContent =
      shared.length > 0
        ? "The link opens this model with your camera, light, section, hidden parts and measurements."
        : "The model is a file of your own, so the link holds only the view. Send the file with it.";
    byId("sharing").showModal();
    byId("link").select();
  }

  async function start() {
    const models = query.getAll("model").filter(Boolean);
    showWelcome(models.length === 0);
    let view;
    try {
      view = viewInAddress();
    } finally {
      waitingView = models.length === 0 ? view : undefined;
      if (waitingView) byId("welcome-title").textContent = "Open the model that came with this link";
      await openUrls(models.length > 0 ? models : [FIRST_SCENE], waitingView ? undefined : view).catch((error) => {
        if (error.code !== "Superseded") showWelcome(true);
        throw error;
      });
    }
  }

  byId("open").onclick = ({ detail }) => {
    showWelcome(byId("welcome").hidden);
    if (detail === 0) byId("choose").focus();
  };
  byId("close-welcome").onclick = () => {
    showWelcome(false);
    byId("open").focus();
  };
  byId("choose").onclick = () => pickFiles(openFiles);
  byId("add").onclick = () => pickFiles((files) => openFiles(files, true));
  byId("address").onsubmit = (event) => {
    event.preventDefault();
    viewer.canvas.focus();
    return openUrl(byId("url").value.trim());
  };
  for (const button of all("[data-scene]")) button.onclick = () => openUrl(button.dataset.scene);
  byId("share").onclick = share;
  const saveView = () => viewer.saveView({ refit: byId("refit").checked });
  byId("save-view").onclick = async () => download(new File([(await saveView()).file], "view.json"));
  byId("copy-command").onclick = async () => copy(byId("copy-command"), (await saveView()).command);
  addEventListener("hashchange", () => location.reload());
  start();
  return openFiles;
}
