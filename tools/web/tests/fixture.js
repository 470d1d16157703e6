// What the tests share: a site with the player in a sub-folder, the command, guests, and visitors.
// `X68KIT` names the command, and `X68KIT_WEB` what `tools/web/build` has written.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { launchChromium, serve } from "./browser.js";

export const repository = path.resolve(fileURLToPath(import.meta.url), "../../../..");
const command = path.resolve(process.env.X68KIT ?? `${repository}/target/ci/x68kit`);
const root = fs.mkdtempSync(path.join(os.tmpdir(), "x68kit-web-"));
/** The player's folder, where the command runs too. */
export const site = path.join(root, "my games");
fs.cpSync(process.env.X68KIT_WEB ?? `${repository}/target/web`, site, { recursive: true });

const [server, browser] = await Promise.all([serve(root), launchChromium()]);
after(async () => {
  await browser.close();
  server.close();
  fs.rmSync(root, { recursive: true });
});

/**
 * Writes a file of the site, and gives its path.
 * @param {string} name
 * @param {string | Uint8Array} contents
 */
export function put(name, contents) {
  const file = path.join(site, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
  return file;
}

/** @param {string[]} words */
export function x68kit(...words) {
  const env = { ...process.env, XDG_DATA_HOME: path.join(root, "data") };
  return spawnSync(command, words, { cwd: site, env, encoding: "utf8" });
}

/**
 * Position-independent code, which is a `.R` program, with the macros of the other tests.
 * @param {string} source
 */
export function assemble(source) {
  const [macros, object] = [`${repository}/tests/src/macros.s`, path.join(root, "guest.o")];
  const options = ["-m68000", "--register-prefix-optional", "-o", object, macros, "-"];
  execFileSync("m68k-linux-gnu-as", options, { input: `${source}\n` });
  execFileSync("m68k-linux-gnu-objcopy", ["-O", "binary", object]);
  return fs.readFileSync(object);
}

/**
 * Makes an archive or a floppy of the site's, and gives its path.
 * @param {string} name
 * @param {Record<string, string | Uint8Array>} files
 */
export function pack(name, files) {
  const paths = Object.entries(files).map(([file, contents]) => put(`${name}.d/${file}`, contents));
  const { status, stderr } = x68kit("pack", ...paths, "-o", name);
  assert.equal(status, 0, stderr);
  return path.join(site, name);
}

/** Someone with a browser of their own. */
export class Visitor {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} query */
  async open(query = "") {
    await this.page.goto(`${server.origin}/my games/index.html${query}`);
  }

  /** @param {string | string[]} files */
  async choose(files) {
    await this.page.locator("#files").setInputFiles(files);
  }

  /** @param {string} name */
  async click(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} name */
  async useMenu(name) {
    await this.click("Menu");
    await this.page.locator("#menu").getByRole("button", { name }).click();
  }

  /** @param {string | RegExp} text */
  async sees(text) {
    await this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** @param {number} status */
  endsWith(status) {
    return this.sees(`The program ended with status ${status}.`);
  }

  /** @param {"frame" | "cycles"} name */
  async count(name) {
    return Number(await this.page.locator("#player").getAttribute(`data-${name}`));
  }

  /** @param {number} count */
  async waitFrames(count) {
    await this.page.locator("#player").waitFor();
    await this.page.waitForFunction(
      (frame) => Number(document.getElementById("player")?.dataset.frame) >= frame,
      (await this.count("frame")) + count,
    );
  }

  /**
   * Gives the path of the file that `act` has the browser save.
   * @param {() => Promise<unknown>} act
   */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const file = path.join(
      fs.mkdtempSync(path.join(root, "download-")),
      download.suggestedFilename(),
    );
    await download.saveAs(file);
    return file;
  }

  /**
   * Has the command replay what was done to the paused game, and compares cycles and pictures.
   * Gives the script.
   * @param {string[]} program
   */
  async matchesCommand(...program) {
    const script = await this.download(() => this.useMenu("Save the input as a script"));
    const picture = await this.download(() => this.useMenu("Save a screenshot"));
    const [frames, cycles] = [await this.count("frame"), await this.count("cycles")];
    const options = ["--input", script, "--frames", `${frames}`, "--screenshot", `${script}.png`];
    assert.match(
      x68kit("run", "--stats", ...options, ...program).stderr,
      new RegExp(`cycles=${cycles} `),
    );
    const [own, native] = [picture, `${script}.png`].map((it) =>
      PNG.sync.read(fs.readFileSync(it)),
    );
    assert.deepEqual([own.width, own.height], [native.width, native.height]);
    const differing = own.data.filter((byte, index) => byte !== native.data[index]).length;
    assert.equal(differing, 0, "bytes of the picture differ from the command's");
    return fs.readFileSync(script, "utf8");
  }
}

/**
 * A test with a new visitor. It also fails if the page throws, or asks another site for anything.
 * @param {string} name
 * @param {(visitor: Visitor) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export function visit(name, body, options) {
  test(name, async () => {
    const context = await browser.newContext({
      locale: "en-GB",
      viewport: { width: 800, height: 600 },
      ...options,
    });
    /** @type {string[]} */
    const faults = [];
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on(
      "request",
      (it) => new URL(it.url()).origin === server.origin || faults.push(it.url()),
    );
    const page = await context.newPage();
    try {
      await body(new Visitor(page));
      assert.deepEqual(faults, []);
    } catch (error) {
      console.error(`The page says:\n${await page.locator("body").innerText()}\n`, faults);
      throw error;
    } finally {
      await context.close();
    }
  });
}
