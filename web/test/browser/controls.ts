// The player's keys, gestures and layout, on a desktop and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type BrowserName, exportReplay } from "../programs";
import { PHONE, PHONE_ON_ITS_SIDE, type Tab } from "../tab";

const MAZE = exportReplay(["maze", "examples/maze.txt", "--case", "3"]);
const CORRIDOR = exportReplay(["maze", "--map", "--untimed"], `S${".".repeat(198)}E`);

export function controlsTests(tab: () => Tab, browser: BrowserName): void {
  for (const [name, viewport] of Object.entries({ upright: PHONE, "on its side": PHONE_ON_ITS_SIDE })) {
    test(`a phone ${name} has a labelled maze, and large controls beside it`, async () => {
      const t = tab();
      await t.open(MAZE, viewport);
      await t.finish("Escaped");
      const board = await t.box("#board");
      assert.ok((await t.view()).scale >= 40);
      assert.equal((await t.drawn()).middle(1, 2), "6");
      const controls = await t.page.$$eval("button, select, input", (all) =>
        all
          .filter((control) => control.checkVisibility())
          .map((control) => ({ id: control.id, ...(control.getBoundingClientRect().toJSON() as DOMRect) })),
      );
      assert.equal(controls.length, 12);
      for (const { id, left, right, top, bottom, width, height } of controls) {
        assert.ok(width >= 44 && height >= 44, `#${id} is ${width} x ${height}`);
        assert.ok(
          right <= board.left || left >= board.right || bottom <= board.top || top >= board.bottom,
          `#${id} covers the board`,
        );
        assert.ok(left >= 0 && top >= 0 && right <= viewport.width && bottom <= viewport.height, `#${id} is off the screen`);
      }
      await t.screenshot(`replay-${viewport.width}`);
    });
  }

  test("keys scroll the panel that has the focus", async () => {
    const t = tab();
    await t.open(MAZE, PHONE);
    await t.page.focus("#speed");
    await t.press("Tab", "Tab");
    await t.page.waitForSelector("#panel:focus, #panels:focus");
    await t.press("End");
    await t.page.waitForFunction(() => (document.getElementById("panels")?.scrollTop ?? 0) > 200);
    assert.equal(await t.text("position"), "0 / 26");
  });

  test("a pinch zooms, and a tap may slip", async () => {
    const t = tab();
    await t.open(MAZE, { ...PHONE, hasTouch: true });
    const [x, y] = await t.point(3, 5);
    const slipping = await t.page.touchscreen.touchStart(x, y);
    await slipping.move(x + 4, y + 4);
    await slipping.end();
    await t.says("cell", "(3,5) floor");

    const { scale } = await t.view();
    const fingers = [await t.page.touchscreen.touchStart(x - 30, y), await t.page.touchscreen.touchStart(x + 30, y)];
    await fingers[0].move(x - 60, y);
    await fingers[1].move(x + 60, y);
    for (const finger of fingers) await finger.end();
    await t.settle();
    assert.equal(((await t.view()).scale / scale).toFixed(2), "2.00");
    const [xAfter, yAfter] = await t.point(3, 5);
    assert.ok(Math.hypot(xAfter - x, yAfter - y) <= 2, "the cell between the fingers has moved");
  });

  test("Space presses the button that has the focus", async () => {
    const t = tab();
    await t.open(MAZE);
    await t.page.focus("#forward");
    await t.press(" ");
    assert.deepEqual([await t.text("position"), await t.text("play")], ["1 / 26", "Play"]);
  });

  test("Enter after Play inspects, and does not start again", async () => {
    const t = tab();
    await t.open(MAZE);
    await t.fill("#speed", "1000");
    await t.click("#play");
    await t.says("now", "Done.");
    await t.press("Enter");
    assert.deepEqual([await t.text("position"), await t.text("play")], ["26 / 26", "Play"]);
    await t.says("cell", "(4,6) exit");
  });

  test("↑ is faster and higher in the list, whatever has the focus", async () => {
    const t = tab();
    await t.open(MAZE);
    const speeds = [await t.value("#speed")];
    for (const focus of ["#board", "#speed"]) {
      await t.page.focus(focus);
      await t.press("ArrowUp");
      speeds.push(await t.value("#speed"));
    }
    await t.press("ArrowDown");
    assert.deepEqual([...speeds, await t.value("#speed")], ["2", "4", "10", "4"]);
  });

  test("a resize keeps the zoom, unless the whole grid is shown", async () => {
    const t = tab();
    await t.open(MAZE);
    const fitted = await t.view();
    await t.press("+");
    await t.page.setViewport(PHONE);
    await t.page.waitForFunction(() => document.querySelector("canvas")?.width === 375);
    assert.equal((await t.view()).scale, 1.5 * fitted.scale);
    await t.press("0");
    assert.equal((await t.view()).scale, (375 - 40) / 8);
  });

  test("a zoomed view follows the search", async () => {
    const t = tab();
    await t.open(CORRIDOR);
    await t.press("f");
    await t.scrub(120);
    assert.equal((await t.drawn()).middle(1, 120), "119");
    await t.fill("#speed", "1000");
    await t.press(" ");
    await t.says("now", "Done.");
    assert.equal((await t.drawn()).middle(1, 200), "199");
  });

  test("dragging pans, and the wheel zooms", async () => {
    const t = tab();
    await t.open(MAZE);
    const [before, [x, y]] = [await t.view(), await t.point(3, 3)];
    await t.page.mouse.move(x, y);
    await t.page.mouse.down();
    await t.page.mouse.move(x + 50, y);
    await t.page.mouse.up();
    await t.settle();
    assert.equal(Math.round((await t.view()).left - before.left), 50);
    await t.page.mouse.wheel({ deltaY: -200 });
    await t.page.waitForFunction(
      (scale) => Number(document.querySelector("canvas")?.dataset.view?.split(" ")[2]) > scale,
      {},
      before.scale,
    );
  });

  // Firefox cannot be told from outside which theme its user prefers.
  if (browser === "chromium") {
    test("the theme is the one that the user prefers", async () => {
      const t = tab();
      await t.open(MAZE);
      await t.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
      await t.page.waitForSelector("[data-theme=dark]");
      await t.page.emulateMediaFeatures([]);
      await t.page.waitForSelector("[data-theme=light]");
    });
  }

  test("there is a dark theme", async () => {
    const t = tab();
    await t.open(MAZE);
    const looks = async () => [
      await t.colour(5, 8),
      await t.page.evaluate(() => getComputedStyle(document.body).backgroundColor),
    ];
    assert.deepEqual(await looks(), [[255, 255, 255], "rgb(255, 255, 255)"]);
    await t.click("#theme");
    assert.deepEqual(await looks(), [[35, 42, 56], "rgb(28, 34, 46)"]);
  });
}
