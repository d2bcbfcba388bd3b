import { unzipSync, zipSync } from "fflate";

const STORED = 0;
const DEFLATED = 8;
const MAX_ENTRIES = 100_000;
const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** fflate reads a name as Latin-1 unless the entry is marked as UTF-8, which many writers forget. */
function decodeName(name) {
  const codes = Array.from(name, (character) => character.charCodeAt(0));
  try {
    return codes.some((code) => code > 255) ? name : UTF8.decode(new Uint8Array(codes));
  } catch {
    return name;
  }
}

const sizeOf = ({ compression, originalSize }) => ([STORED, DEFLATED].includes(compression) ? originalSize : 0);

/** The directory's first `most` entries. It may claim billions, and fflate stops only when its filter throws. */
function readDirectory(file, most) {
  const entries = [];
  let bytesLeft = file.length;
  const filter = (entry) => {
    bytesLeft -= entry.size;
    if (bytesLeft < 0) throw Error("its entries overlap, or reach past its end");
    if (entry.originalSize >= 2 ** 32) throw Error("an entry has 4 GB or more");
    if (entries.push(entry) === most) throw RangeError("enough entries");
    return false;
  };
  try {
    unzipSync(file, { filter });
  } catch (error) {
    if (entries.length < most) throw error;
  }
  return entries;
}

/** A line for each entry, as `bindery_list_zip` promises. One that cannot be unpacked is empty. */
function list(file, most) {
  const line = (entry) => `${sizeOf(entry)} ${decodeName(entry.name).replace(/[\0\n]/g, "_")}\n`;
  return readDirectory(file, most).map(line).join("");
}

/** Fills `unpacked` with the entries that `list` gave. */
function unpack(file, unpacked) {
  const contents = unzipSync(file, { filter: (entry) => sizeOf(entry) > 0 });
  const entries = readDirectory(file, Infinity).filter((entry) => sizeOf(entry) > 0);
  const lastOfName = new Map(entries.map((entry) => [entry.name, entry]));
  let offset = 0;
  for (const entry of entries) {
    if (lastOfName.get(entry.name) === entry) {
      if (contents[entry.name].length !== sizeOf(entry)) throw Error(`"${entry.name}" does not have its stated size`);
      unpacked.set(contents[entry.name], offset);
    }
    offset += sizeOf(entry);
  }
}

/** If a file has this name, the names and contents of all in its folder and below. A damaged archive is left for the loader to refuse. */
export function unpackIfHolds(file, name) {
  let entries;
  try {
    entries = readDirectory(file, MAX_ENTRIES + 1);
  } catch {
    return null;
  }
  const pathOf = (entry) => decodeName(entry).replaceAll("\\", "/");
  const holders = entries.map((entry) => pathOf(entry.name)).filter((path) => `/${path}`.endsWith(`/${name}`));
  if (holders.length === 0) return null;
  const folder = holders.reduce((a, b) => (b.split("/").length < a.split("/").length ? b : a)).slice(0, -name.length);
  if (entries.length > MAX_ENTRIES || entries.reduce((sum, entry) => sum + entry.originalSize, 0) >= 2 ** 31) {
    throw Error(`the ZIP archive holds more than ${MAX_ENTRIES} files or 2 GB`);
  }
  const filter = (entry) => pathOf(entry.name).startsWith(folder) && !pathOf(entry.name).endsWith("/");
  return Object.entries(unzipSync(file, { filter })).map(([entry, bytes]) => [pathOf(entry).slice(folder.length), bytes]);
}

/** From pairs of a name and its bytes. */
export const pack = (files) => zipSync(Object.fromEntries(files), { level: 1 });

export async function start() {
  return { list, unpack };
}
