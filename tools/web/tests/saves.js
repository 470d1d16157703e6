import assert from "node:assert/strict";
import fs from "node:fs";
import { assemble, pack, put, repository, visit, x68kit } from "./fixture.js";

/**
 * Adds one to the word in a file, and exits with that. The file also has `padding` bytes of the ROM.
 * @param {string} name
 * @param {number} padding
 */
const counter = (name, padding = 0) =>
  assemble(`supervisor; clr.w -(sp); move.l sp,a4
    clr.w -(sp); pea name(pc); dos 0x3d,6; move.l d0,d1; bmi.s 1f
    pea 2; pea (a4); move.w d1,-(sp); dos 0x3f; dos 0x3e,10
    1: addq.w #1,(a4); move.w #0x20,-(sp); pea name(pc); dos 0x3c,6; move.w d0,d1
    pea 2; pea (a4); move.w d1,-(sp); dos 0x40,10
    pea ${padding}; pea 0xf00000; move.w d1,-(sp); dos 0x40; dos 0x3e,10
    dos 0x4c
    name: .asciz "${name}"`);

put("sram.r", assemble("supervisor; move.b #0x31,0xe8e00d; addq.w #1,0xed0100; exit 0xed0100"));

/** @param {import("./fixture.js").Visitor} user */
const saved = (user) => user.sees("Saved in this browser");

for (const [place, name] of [
  ["its archive", "COUNT.DAT"],
  ["drive A", "A:/COUNT.DAT"],
]) {
  visit(`a save on ${place} survives a reload, and goes to the command and back`, async (user) => {
    const archive = `${place}.lzh`;
    pack(archive, { "COUNT.R": counter(name) });
    await user.open(`?program=${archive}`);
    await user.endsWith(1);
    await saved(user);
    await user.page.reload();
    await user.endsWith(2);

    await user.useMenu("Saved data");
    const exported = await user.download(() => user.click("Export all saves"));
    assert.equal(x68kit("saves", "import", exported).status, 0);
    assert.equal(x68kit("run", archive).status, 3);
    assert.equal(x68kit("saves", "export", archive, `${exported}.x68save`).status, 0);
    await user.page.locator("#saves").setInputFiles(`${exported}.x68save`);
    await user.sees("Backups");
    await user.page.reload();
    await user.endsWith(4);
  });
}

visit("a loose program's files and SRAM are kept, put aside and restored", async (user) => {
  await user.open("?program=sram.r");
  await saved(user);
  await user.page.reload();
  await user.endsWith(2);
  await user.choose(put("count.r", counter("COUNT.DAT")));
  await user.endsWith(1);
  await user.click("Run again");
  await user.endsWith(2);

  for (const [action, status] of /** @type {const} */ ([
    ["Start afresh", 1],
    ["Restore", 3],
  ])) {
    await user.useMenu("Saved data");
    const rows = user.page.getByRole("listitem").filter({ hasText: "count.r" });
    await rows.getByRole("button", { name: action }).click();
    await user.sees(action === "Restore" ? "Imported count.r" : "starts afresh");
    await user.page.keyboard.press("Escape");
    await user.click("Run again");
    await user.endsWith(status);
  }
  await user.choose(put("junk.x68save", "junk"));
  await user.sees("junk.x68save: it is not saved data");
});

visit("a full store is told, and the save waits until there is room", async (user) => {
  pack("large.zip", { "COUNT.R": counter("COUNT.DAT", 0x40000) });
  await user.open();
  const session = await user.page.context().newCDPSession(user.page);
  const { origin } = new URL(user.page.url());
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await user.open("?program=large.zip");
  await user.sees("This browser’s store is full");
  await user.click("Run again");
  await user.endsWith(2);
  const exported = await user.download(() => user.click("Export all saves"));
  assert.equal(x68kit("saves", "import", exported).status, 0);
  assert.equal(x68kit("run", "large.zip").status, 3);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await saved(user);
  await user.page.reload();
  await user.endsWith(3);
});

visit("a store of version 1 still opens", async (user) => {
  const sample = `${repository}/tools/web/tests/samples/sram.x68save`;
  await user.open("/../x68kit/icon.svg");
  await user.page.evaluate(
    async (bytes) => {
      const request = indexedDB.open("x68kit", 1);
      request.onupgradeneeded = () => {
        const record = { key: "sram", name: "SRAM", file: new Uint8Array(bytes), written: 1e12 };
        request.result.createObjectStore("saves", { keyPath: "key" }).put(record);
        request.result.createObjectStore("snapshots", { keyPath: "key" });
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
    },
    [...fs.readFileSync(sample)],
  );
  await user.open("?program=sram.r");
  await user.endsWith(42);
});

visit("the sectors that a booted disk writes are kept, and go to the command", async (user) => {
  // Counts its boots in its second sector, and switches the power off from the second on.
  const code = `bra.s 1f; nop
    1: move.w #0x9070,d1; move.l #0x03000002,d2; move.l #1024,d3; lea 0x8000,a1; iocs 0x46
    addq.w #1,(a1); iocs 0x45; cmp.w #1,(a1); beq.s .
    move.l #0x58363801,d0; trap #10`;
  put("boots.xdf", Buffer.concat([assemble(code)], 77 * 16 * 1024));
  await user.open("?program=boots.xdf");
  await saved(user);
  await user.useMenu("Saved data");
  const exported = await user.download(() => user.click("Export all saves"));
  await user.page.reload();
  await user.endsWith(0);
  assert.equal(x68kit("saves", "import", exported).status, 0);
  assert.equal(x68kit("run", "--max-cycles", "100000000", "boots.xdf").status, 0);
});
