import assert from "node:assert/strict";
import fs from "node:fs";
import { assemble, pack, put, repository, visit, x68kit } from "./fixture.js";

visit(
  "a game that is played by keyboard alone has the command's cycles and picture",
  async (user) => {
    const { keyboard } = user.page;
    await user.open();
    await user.sees("Built-in games");
    while (!(await user.page.locator("a:focus", { hasText: "Tic-tac-toe" }).count())) {
      await keyboard.press("Tab");
    }
    await keyboard.press("Enter");
    await user.waitFrames(1);
    await keyboard.press("Alt+f");
    await user.waitFrames(130);
    for (const key of ["Enter", "Enter", "Enter", "Alt+r", "ArrowUp", "Enter"]) {
      await keyboard.press(key);
      await user.waitFrames(60);
    }
    // Out of the screen, and along the bar to its pause button.
    await keyboard.press("Shift+Tab");
    while (!(await user.page.locator("[data-action=pause]:focus").count())) {
      await keyboard.press("Shift+Tab");
    }
    await keyboard.press("Space");
    await user.sees("Paused");
    assert.match(await user.matchesCommand("tictactoe"), /keydown Return[^]*keydown Up/);
  },
);

visit(
  "every built-in has a card with a picture, in Japanese too",
  async (user) => {
    await user.open();
    await user.sees("内蔵ゲーム");
    const links = await user.page.locator("#games a").evaluateAll((cards) =>
      Promise.all(
        cards.map(async (card) => {
          card.scrollIntoView();
          await card.querySelector("img")?.decode();
          return card.getAttribute("href");
        }),
      ),
    );
    const guests = fs.readdirSync(`${repository}/roms-free/guests`);
    assert.deepEqual(
      links.sort(),
      guests.sort().map((file) => `?program=${file.replace(".x", "")}`),
    );
    assert.equal(
      await user.page.locator("[data-text]:empty, [data-label]:not([aria-label])").count(),
      0,
    );
    await user.click("English");
    await user.page.reload();
    await user.sees("Built-in games");
  },
  { locale: "ja-JP" },
);

visit("a link plays a script on the machine that it names", async (user) => {
  put("fly.txt", "date 1993-04-05 12:00:00\ntiming real\n20 key Return\n60 joy1 a+right\n");
  await user.open("?program=duskwing&input=fly.txt&frames=120&model=xvi&fbclid=1");
  await user.endsWith(0);
  assert.match(await user.matchesCommand("duskwing"), /model xvi[^]*joy1 right\+a/);
});

visit("a snapshot lasts across visits, and goes to the command and back", async (user) => {
  await user.open("?program=reversi&memory=2");
  await user.waitFrames(10);
  await user.click("Pause");
  await user.click("Save a snapshot");
  await user.sees("Snapshot saved");
  const frame = await user.count("frame");

  await user.page.reload();
  await user.waitFrames(frame + 10);
  await user.click("Pause");
  await user.click("Load the snapshot");
  await user.sees("Snapshot loaded");
  assert.equal(await user.count("frame"), frame + 1);

  await user.useMenu("Saved data");
  const file = await user.download(() => user.click("Export"));
  const options = ["--load-snapshot", file, "--save-snapshot", file, "--frames", "900"];
  const { status, stderr } = x68kit("run", ...options, "reversi");
  assert.equal(status, 0, stderr);
  await user.choose(file);
  await user.sees("Frame 901");
  await user.open("?program=mms");
  await user.waitFrames(1);
  await user.choose(file);
  await user.sees("it is a snapshot of the built-in reversi");
});

/** Holds a note on the FM chip's first channel. */
const TONE = `
  lea notes(pc),a2
  1: move.b (a2)+,d1; beq.s 2f; move.b (a2)+,d2; iocs 0x68; bra.s 1b
  2: dos 0x07
  notes: .byte 0x20,0xc7, 0x28,0x4a, 0x58,1, 0x78,0, 0x98,0x1f, 0x08,0x40, 0,0`;

for (const hasWorklet of [true, false]) {
  visit(
    `sound reaches the device ${hasWorklet ? "through a worklet" : "without one"}, until it is muted`,
    async (user) => {
      await user.page.addInitScript((hasWorklet) => {
        if (!hasWorklet) Reflect.deleteProperty(BaseAudioContext.prototype, "audioWorklet");
        else Reflect.deleteProperty(BaseAudioContext.prototype, "createScriptProcessor");
        // An analyser takes the place of the device.
        Object.defineProperty(BaseAudioContext.prototype, "destination", {
          get() {
            const [analyser, levels] = [new AnalyserNode(this), new Float32Array(2048)];
            setInterval(() => {
              analyser.getFloatTimeDomainData(levels);
              document.body.dataset.heard = String(
                Math.max(...levels) - Math.min(...levels) > 0.02,
              );
            }, 20);
            return analyser;
          },
        });
      }, hasWorklet);
      put("tone.r", assemble(TONE));
      await user.open("?program=tone.r");
      await user.page.locator("#picture").click();
      await user.page.locator("body[data-heard=true]").waitFor();
      await user.click("Mute");
      await user.page.locator("body[data-heard=false]").waitFor();
    },
  );
}

/**
 * A floppy that boots, and switches the power off when drive 1 has the floppy marked `wanted`.
 * @param {number} mark
 * @param {number} wanted
 */
function floppy(mark, wanted) {
  const code = `bra.s 1f; .word ${mark}
    1: move.w #0x9170,d1; move.l #0x03000001,d2; move.l #1024,d3; lea 0x8000,a1; iocs 0x46
    cmp.w #${wanted},0x8002; bne.s 1b
    move.l #0x58363801,d0; trap #10`;
  return Buffer.concat([assemble(code)], 77 * 16 * 1024);
}

visit("the disks of a list are fetched, and changed as the command changes them", async (user) => {
  for (const mark of [1, 2, 3]) put(`set/ディスク #${mark}.xdf`, floppy(mark, 3));
  put(
    "set/game.m3u",
    "\uFEFF# A set\r\nディスク #2.xdf\r\nディスク #1.xdf\r\n.\\ディスク #3.xdf\r\n",
  );
  await user.open("?program=set/game.m3u");
  await user.waitFrames(5);
  await user.click("Change disks");
  await user.page.getByLabel("Drive 1").selectOption("3. ディスク #3.xdf");
  await user.click("Insert");
  await user.endsWith(0);
  const script = await user.download(() => user.useMenu("Save the input as a script"));
  const { stderr } = x68kit(
    "run",
    "--stats",
    "--max-cycles",
    "2000000000",
    "--input",
    script,
    "set/game.m3u",
  );
  assert.match(stderr, new RegExp(`cycles=${await user.count("cycles")} `));
});

visit(
  "disks are a set in the order of their names, and one that comes later joins it",
  async (user) => {
    await user.open();
    await user.choose([put("disk10.xdf", floppy(10, 0)), put("disk9.xdf", floppy(9, 11))]);
    await user.waitFrames(5);
    await user.choose(pack("later.zip", { "DISK11.XDF": floppy(11, 0) }));
    await user.sees("Drive 1: DISK11.XDF");
    await user.endsWith(0);
  },
);
