// `./run web`, after the build.
import path from "node:path";
import { parseArgs } from "node:util";
import { serve } from "./server.mjs";

const site = path.resolve(import.meta.dirname, "../build/web");

function stop(status, message) {
  console.error(`run: ${message}`);
  process.exit(status);
}

function readOptions() {
  const options = { "no-serve": { type: "boolean" }, port: { type: "string", default: "8080" } };
  try {
    const { values } = parseArgs({ options });
    if (!/^\d+$/.test(values.port) || Number(values.port) > 65535) throw Error(`"${values.port}" is not a port`);
    return values;
  } catch (error) {
    return stop(2, `${error.message}. Usage: ./run web [--no-serve] [--port N]`);
  }
}

const options = readOptions();
if (options["no-serve"]) stop(0, `The site is in ${site}.`);
try {
  const { url } = await serve({ "/": site }, Number(options.port));
  console.log(`Bindery is at ${url} until you press Ctrl+C.`);
} catch (error) {
  stop(1, `Cannot serve on port ${options.port} (${error.code}). Choose another with --port.`);
}
