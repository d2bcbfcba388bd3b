import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { pipeline } from "node:stream";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".jpg": "image/jpeg",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

function locate(folders, url) {
  const name = decodeURIComponent(new URL(url, "http://localhost").pathname).replace(/\/$/, "/index.html");
  const [prefix, folder] = Object.entries(folders).findLast(([start]) => name.startsWith(start));
  const file = path.join(folder, name.slice(prefix.length));
  if (!file.startsWith(path.join(folder, path.sep)) || !fs.statSync(file).isFile()) throw Error("not served");
  return file;
}

/** Serves folders, by the paths that they stand at, to this machine alone. Port 0 is any that is free. */
export function serve(folders, port = 0, headers = {}) {
  const server = http.createServer((request, response) => {
    try {
      const file = locate(folders, request.url);
      const type = TYPES[path.extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { ...headers, "Content-Type": type, "Content-Length": fs.statSync(file).size });
      pipeline(fs.createReadStream(file), response, () => {});
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
    }
  });
  return new Promise((resolve, reject) => {
    const close = () => server.close().closeAllConnections();
    server.once("error", reject);
    server.listen(port, "127.0.0.1", () => resolve({ url: `http://localhost:${server.address().port}/`, close }));
  });
}
