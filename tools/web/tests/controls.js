import assert from "node:assert/strict";
import { assemble, put, visit } from "./fixture.js";

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/** Exits with the buttons of the first joystick, as soon as A is among them. */
put("stick.r", assemble("1: moveq #0,d1; iocs 0x3b; not.b d0; btst #5,d0; beq.s 1b; exit d0"));
/** Exits with the first character that is typed. */
put("key.r", assemble("dos 0x07; exit d0"));
/** Exits with the pointer's x, when the left button goes down. */
put(
  "mouse.r",
  assemble("iocs 0x70; 1: iocs 0x74; tst.w d0; bpl.s 1b; iocs 0x75; swap d0; exit d0"),
);

visit("the arrows and Z are the joystick to a program that reads it", async (user) => {
  await user.open("?program=stick.r");
  await user.waitFrames(5);
  await user.page.keyboard.press("ArrowLeft+z");
  await user.endsWith(0x24);
});

visit("a key types its character, whatever the layout", async (user) => {
  await user.open("?program=key.r");
  await user.waitFrames(5);
  await user.page.keyboard.press("Shift+Digit2");
  await user.endsWith("@".charCodeAt(0));
});

visit("the guest's pointer goes where the picture is clicked", async (user) => {
  await user.open("?program=mouse.r");
  await user.waitFrames(5);
  const picture = user.page.locator("#picture");
  const { width } = (await picture.boundingBox()) ?? { width: 0 };
  await picture.click({ position: { x: width / 4, y: 50 } });
  await user.sees(/status 19[0-3]\./);
});

visit("a gamepad is the joystick", async (user) => {
  await user.open("?program=stick.r");
  await user.waitFrames(5);
  await user.page.evaluate(() => {
    const pad = { index: 0, axes: [0, 0], buttons: [{ pressed: false }] };
    Object.assign(navigator, { getGamepads: () => [pad, null] });
    pad.axes[1] = 1;
    dispatchEvent(new Event("gamepadconnected"));
    pad.buttons[0].pressed = true;
  });
  await user.endsWith(0x22);
});

visit(
  "on a phone, two thumbs work the pad, and the keyboard has Shift",
  async (user) => {
    await user.open("?program=stick.r");
    await user.waitFrames(5);
    const touchPoints = [];
    const session = await user.page.context().newCDPSession(user.page);
    for (const code of ["ArrowRight", "KeyZ"]) {
      const box = await user.page.locator(`#pad [data-code=${code}]`).boundingBox();
      assert.ok(
        box && box.x + box.width <= 360 && box.y + box.height <= 700,
        `${code} is in sight`,
      );
      touchPoints.push({
        x: box.x + box.width / 2,
        y: box.y + box.height / 2,
        id: touchPoints.length,
      });
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    }
    await user.endsWith(0x28);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    await user.open("?program=key.r");
    await user.waitFrames(5);
    await user.page.getByRole("button", { name: "Keyboard on the screen" }).tap();
    for (const name of ["Shift", "Next", ";"]) {
      await user.page.getByRole("button", { name, exact: true }).tap();
    }
    await user.endsWith("+".charCodeAt(0));
  },
  PHONE,
);

visit("full screen comes and goes", async (user) => {
  await user.open("?program=key.r");
  await user.waitFrames(1);
  for (const selector of [":fullscreen", "html:not(:fullscreen) #player:not(.full)"]) {
    await user.page.keyboard.press("Alt+Enter");
    await user.page.locator(selector).waitFor();
  }
});
