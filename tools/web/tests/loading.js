import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assemble, pack, put, site, visit, x68kit } from "./fixture.js";

/** Prints its command line, and exits with 3. */
const ECHO = assemble("pea 1(a2); dos 0x09,4; exit #3");
const MARKUP = "<img src=x onerror=alert(1)>";

visit(
  "a console program shows its screen and status, and names and text stay text",
  async (user) => {
    put(`${MARKUP}.r`, ECHO);
    await user.open(`?${new URLSearchParams({ program: `${MARKUP}.r`, args: `表示 ${MARKUP}` })}`);
    await user.endsWith(3);
    assert.equal(await user.page.locator("#name").textContent(), `${MARKUP}.r`);
    assert.equal(await user.page.locator("#screen-text").textContent(), `表示 ${MARKUP}`);
    const script = await user.download(() => user.useMenu("Save the input as a script"));
    const { stderr } = x68kit(
      "run",
      "--stats",
      "--input",
      script,
      `${MARKUP}.r`,
      "表示",
      ...MARKUP.split(" "),
    );
    assert.match(stderr, new RegExp(`cycles=${await user.count("cycles")} `));
    await user.choose(put(`${MARKUP}.lzh`, "no archive"));
    await user.sees("This cannot be started");
    assert.ok((await user.page.getByRole("alert").textContent())?.includes(`${MARKUP}.lzh`));
    assert.equal(await user.page.locator("img[src=x]").count(), 0);
  },
);

visit("a crash is reported", async (user) => {
  put("crash.r", assemble("illegal"));
  await user.open("?program=crash.r");
  await user.sees("The program crashed.");
  await user.sees(/illegal instruction/i);
});

visit(
  "what cannot be fetched or loaded is named with its cause, and the page goes on",
  async (user) => {
    put("page.x", "<!doctype html><title>Not found</title>");
    put("empty.r", "");
    put("lost.m3u", "gone.xdf");
    pack("texts.zip", { "README.TXT": "Hello" });
    for (const [link, message] of Object.entries({
      "missing.lzh": /download failed.*missing\.lzh: the server answers with status 404/,
      "broken.x": /download failed.*broken\.x: the (connection broke|server does not answer)/,
      "lost.m3u": /download failed.*gone\.xdf/,
      "javascript:alert(1)": /only http and https/,
      "page.x": /cannot be started.*page\.x/,
      "empty.r": /cannot be started.*empty\.r/,
      "texts.zip": /texts\.zip holds no program/,
      "mms&memory=99": /memory=99: /,
      "mms&rom=IPL.DAT": /only the command has this option/,
    })) {
      await user.open(`?program=${link}`);
      assert.match((await user.page.getByRole("alert").textContent()) ?? "", message);
    }
    await user.choose(path.join(site, "lost.m3u"));
    await user.sees("it names gone.xdf, which was not given with it");
    await user.choose(put("echo.r", ECHO));
    await user.endsWith(3);
    assert.equal(await user.page.getByRole("alert").count(), 0);
  },
);

visit("a module that does not arrive is fetched again", async (user) => {
  await user.page.route("**/*.wasm", (route) => route.abort());
  await user.open("?program=mms");
  await user.sees(/x68kit\.wasm: the server does not answer/);
  await user.page.unrouteAll();
  await user.page.getByRole("link", { name: "Lost Woods" }).click();
  await user.waitFrames(1);
});

visit("an archive of several programs asks for one, unless the link names it", async (user) => {
  pack("tools.lzh", { "ECHO.R": ECHO, "SEVEN.R": assemble("exit #7") });
  await user.open("?program=tools.lzh");
  await user.page.getByRole("combobox", { name: "Program" }).selectOption("SEVEN.R");
  await user.page.getByLabel("Arguments").press("Enter");
  await user.endsWith(7);
  await user.open("?program=tools.lzh&start=echo");
  await user.endsWith(3);
  await user.open("?program=tools.lzh&start=eight");
  await user.sees("tools.lzh has no program called eight");

  await user.choose([path.join(site, "tools.lzh"), pack("more.zip", { "ECHO.R": ECHO })]);
  for (const choice of ["tools.lzh", "tools.lzh/SEVEN.R"]) {
    await user.page.getByRole("combobox", { name: "Program" }).selectOption(choice);
    await user.click("Run");
  }
  await user.endsWith(7);
});

/** Exits with the first byte of a file. */
const READER = assemble(`clr.w -(sp); pea name(pc); dos 0x3d,6; move.w d0,d1; clr.w -(sp)
  pea 1; pea 5(sp); move.w d1,-(sp); dos 0x3f,10; dos 0x4c
  name: .asciz "A:/DATA/LEVEL.DAT"`);

visit(
  "a folder that is dropped or chosen is drive A, and so are the files of a link",
  async (user) => {
    const folder = path.dirname(put("ゲーム/game.r", READER));
    put("ゲーム/data/level.dat", "\x05");
    await user.open();
    await user.sees("Built-in games");
    const session = await user.page.context().newCDPSession(user.page);
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
    }
    await user.endsWith(5);
    put("ゲーム/data/level.dat", "\x06");
    await user.page.locator("#folder").setInputFiles(folder);
    await user.endsWith(6);
    await user.open("?program=ゲーム/game.r&program=ゲーム/data/level.dat");
    await user.endsWith(6);
  },
);

visit("a page can have a link of its own", async (user) => {
  put("echo.r", ECHO);
  const page = fs.readFileSync(path.join(site, "index.html"), "utf8");
  put("own.html", page.replace('<body data-link="">', '<body data-link="program=echo.r">'));
  await user.open("/../own.html");
  await user.endsWith(3);
  await user.page.locator("#end").getByRole("button", { name: "Back to the games" }).click();
  await user.sees("Built-in games");
});

visit("a panic of the emulator's is told, and the next game gets a new one", async (user) => {
  await user.open("?program=mms");
  await user.waitFrames(1);
  const [worker] = user.page.workers();
  await worker.evaluate(() => void (performance.now = () => -1));
  await user.sees("The emulator has stopped");
  await user.sees(/panicked at [^]*negative/);
  await user.page.getByRole("link", { name: "Lost Woods" }).click();
  await user.waitFrames(1);
});
