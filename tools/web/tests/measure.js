// node tools/web/tests/measure.js FOLDER [LINK...]
//
// Measures the player that `tools/web/build` has written to FOLDER, in Chromium: its size, the time
// to a built-in game's first picture, and for each LINK, such as `program=game.lzh`, the speed and
// the CPU time of the whole browser. SECONDS_EACH says for how long; PICTURES names a folder for screenshots.

import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { launchChromium, serve } from "./browser.js";

const [folder, ...links] = process.argv.slice(2);
if (!folder) throw new Error("usage: measure.js FOLDER [LINK...]");
const seconds = Number(process.env.SECONDS_EACH ?? 10);
const [server, browser] = await Promise.all([serve(folder), launchChromium()]);
const system = await browser.newBrowserCDPSession();

function reportSize() {
  const entries = fs.readdirSync(`${folder}/x68kit`, { recursive: true, withFileTypes: true });
  const paths = entries.filter((it) => it.isFile()).map((it) => path.join(it.parentPath, it.name));
  const files = [`${folder}/index.html`, ...paths].map((file) => fs.readFileSync(file));
  const megabytes = (/** @type {Buffer[]} */ all) => (Buffer.concat(all).length / 1e6).toFixed(2);
  console.log(
    `size: ${megabytes(files)} MB, ${megabytes(files.map((it) => gzipSync(it)))} MB with gzip`,
  );
}

/** From the start of navigation, with nothing cached, to a picture that is not of one colour. */
async function timeFirstPicture() {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (
      /** @type {[ImageData, number, number]} */ ...all
    ) {
      putImageData.apply(this, /** @type {never} */ (all));
      if (new Uint32Array(all[0].data.buffer).some((pixel, _, pixels) => pixel !== pixels[0])) {
        document.body.dataset.shown ??= String(performance.now());
      }
    };
  });
  await page.goto(`${server.origin}/?program=duskwing`);
  const time = Number(await page.locator("body[data-shown]").getAttribute("data-shown"));
  await page.close();
  return time / 1000;
}

/** @param {import("playwright-core").Page} page */
async function sample(page) {
  // Just after a change, the status is up to date.
  const status = await page.locator("#player").evaluate(async (player) => {
    if (player.dataset.state === "running") {
      await new Promise((resolve) =>
        new MutationObserver(resolve).observe(player, { attributes: true }),
      );
    }
    const { seconds, gaps, state } = player.dataset;
    return {
      guest: Number(seconds),
      gaps: Number(gaps ?? 0),
      state,
      wall: performance.now() / 1000,
    };
  });
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  /** @type {(type: string) => number} */
  const cpu = (type) =>
    processInfo.reduce((sum, it) => sum + (it.type.startsWith(type) ? it.cpuTime : 0), 0);
  return { ...status, page: cpu("renderer"), all: cpu("") };
}

/** @param {string} link */
async function measure(link) {
  const page = await browser.newPage({ viewport: { width: 1024, height: 768 } });
  const name = (new URLSearchParams(link).get("program") ?? "").padEnd(28);
  try {
    await page.goto(`${server.origin}/?${link}`);
    await page.locator("#player:visible, [role=alert], dialog[open]").first().waitFor();
    if (await page.locator("#player").isHidden())
      throw new Error(await page.locator("body").innerText());
    // A click lets the sound start. The first second goes to compiling.
    await page.locator("#name").click();
    await sleep(1000);
    await page.locator("#enable-sound[hidden]").waitFor({ state: "attached" });
    const before = await sample(page);
    await sleep(1000 * seconds);
    const after = await sample(page);
    const [guest, wall] = [after.guest - before.guest, after.wall - before.wall];
    const share = (/** @type {"page" | "all"} */ it) =>
      ((after[it] - before[it]) / guest).toFixed(2);
    const figures = `speed ${(guest / wall).toFixed(2)}  cores ${share("all")}, of which the page ${share("page")}  gaps ${after.gaps - before.gaps}`;
    console.log(
      name,
      after.state === "running" ? figures : await page.locator("#end-status").innerText(),
    );
    if (process.env.PICTURES)
      await page.screenshot({ path: `${process.env.PICTURES}/${path.basename(name.trim())}.png` });
  } catch (error) {
    console.log(name, String(error).slice(0, 400));
    process.exitCode = 1;
  }
  await page.close();
}

reportSize();
const times = [];
for (let round = 0; round < 5; round++) times.push(await timeFirstPicture());
console.log(`first picture: ${times.map((time) => time.toFixed(2)).join(", ")} s`);
for (const link of links.length > 0 ? links : ["program=duskwing&args=demo"]) await measure(link);
await browser.close();
server.close();
