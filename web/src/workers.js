// One worker serves all the views of a kind, for as long as there is one.

const CLOSING_MS = 30_000; // a worker that is in the middle of a load closes after it

/** @type {Map<string, { worker: Worker, views: Map<number, (reason: string) => void> }>} By the script's URL. */
const running = new Map();
let lastId = 0;

/** A worker's script must be of the page's origin, but may import one from any other. */
function startWorker(url) {
  const importer = () => URL.createObjectURL(new Blob([`import ${JSON.stringify(url)}`], { type: "text/javascript" }));
  const worker = new Worker(new URL(url).origin === origin ? url : importer(), { type: "module", name: "Bindery" });
  const views = new Map();
  worker.onerror = ({ message }) => {
    for (const fail of [...views.values()]) fail(message ?? `${url} did not load`);
  };
  return { worker, views };
}

/**
 * Starts a view in the worker. Returns the port to it, and the function that closes it.
 * @param {(reason: string) => void} fail
 */
export function connect(url, view, fail) {
  const host = running.get(url) ?? startWorker(url);
  running.set(url, host);
  const id = ++lastId;
  const { port1: port, port2 } = new MessageChannel();
  host.views.set(id, fail);
  host.worker.postMessage({ id, view: { ...view, port: port2 } }, [view.canvas, port2]);
  function close() {
    port.close();
    host.views.delete(id);
    host.worker.postMessage({ id });
    if (host.views.size > 0) return;
    running.delete(url);
    setTimeout(() => host.worker.terminate(), CLOSING_MS);
  }
  return { port, close };
}
