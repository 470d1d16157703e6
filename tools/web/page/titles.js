// What is to run: from a link's parameters, or from the user's own files.

/** @import { NamedFile, Title } from "./protocol.js" */
import { checkSize, download } from "./download.js";
import { call } from "./emulator.js";
import { builtIn } from "./games.js";
import { text } from "./language/index.js";

/** The parameters that are no options of the command's. */
const OWN_PARAMETERS = ["program", "start", "args", "drive", "input", "lang"];

/**
 * The words of a command line, where double quotes keep spaces.
 * @param {string} line
 */
export function splitArguments(line) {
  return (line.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ""));
}

/** @param {string[]} words */
export function joinArguments(words) {
  return words.map((word) => (/^\S+$/.test(word) ? word : `"${word}"`)).join(" ");
}

/** @param {string} path */
const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * A folder that holds all the files is the drive, and gives its name to them.
 * @param {NamedFile[]} files
 * @returns {Title}
 */
export function titleOfFiles(files) {
  if (files.length === 0) throw new Error(text("noFiles"));
  const [folder] = files[0].path.split("/");
  const isFolder = files.every(({ path }) => path.startsWith(`${folder}/`));
  const paths = files.map(({ path }) => path).sort();
  const main = [/\.m3u8?$/i, /\.(x|r|z|bat)$/i].map((it) => paths.find((path) => it.test(path)));
  return {
    ...emptyTitle(isFolder ? folder : fileName(main.find(Boolean) ?? paths[0])),
    files: files.map(({ path, bytes }) => ({
      path: path.slice(isFolder ? folder.length + 1 : 0),
      bytes,
    })),
  };
}

/**
 * @param {string} name
 * @returns {Title}
 */
function emptyTitle(name) {
  return { name, files: [], start: "", arguments: [], options: [], drives: [], script: null };
}

/**
 * A URL's path as its server has it. One that is not UTF-8 stays as it is written.
 * @param {URL} url
 */
function decodedPath(url) {
  try {
    return decodeURIComponent(url.pathname);
  } catch {
    return url.pathname;
  }
}

/** @param {string} address */
function resolve(address) {
  try {
    return new URL(address.trim(), location.href);
  } catch {
    throw new Error(text("notAddress", address));
  }
}

/**
 * Downloads all that a link names.
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 * @param {(name: string, received: number) => void} onProgress
 * @returns {Promise<Title>}
 */
export async function titleOfLink(link, signal, onProgress) {
  let total = 0;
  /** @type {(url: URL, path?: string) => Promise<NamedFile>} */
  const get = async (url, path = fileName(decodedPath(url)) || url.host) => {
    onProgress(path, 0);
    const bytes = await download(url, { signal, onProgress: (size) => onProgress(path, size) });
    checkSize((total += bytes.length));
    return { path, bytes };
  };

  const programs = link.getAll("program");
  const game = builtIn(programs[0]);
  const files = [];
  for (const url of game ? [] : programs.map(resolve)) {
    // A file keeps its place below the folder of the first.
    const [own, first] = [url, resolve(programs[0])].map(decodedPath);
    const folder = first.slice(0, first.lastIndexOf("/") + 1);
    const file = await get(url, (own.startsWith(folder) && own.slice(folder.length)) || undefined);
    files.push(file);
    for (const path of new Set(
      /\.m3u8?$/i.test(file.path) ? await call("listedPaths", file) : [],
    )) {
      files.push(await get(new URL(path.split("/").map(encodeURIComponent).join("/"), url), path));
    }
  }

  const title = { ...emptyTitle(game ?? files[0].path), files };
  title.start = link.get("start") ?? "";
  title.arguments = splitArguments(link.get("args") ?? "");
  title.options = [...link].filter(([name]) => !OWN_PARAMETERS.includes(name));
  for (const drive of link.getAll("drive")) {
    const [, letter, address] = /^([a-z]):?=(.+)$/i.exec(drive) ?? [];
    if (!letter) throw new Error(text("notDrive", drive));
    title.drives.push([letter, await get(resolve(address))]);
  }
  const script = link.get("input");
  title.script = script ? await get(resolve(script)) : null;
  return title;
}
