// The playground's layout on a phone.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { type Server, serve } from "../programs";
import { PHONE, PHONE_ON_ITS_SIDE, type Tab } from "../tab";

let server: Server;
before(async () => void (server = await serve()));
after(() => server.stop());

/** Returns the text of each element that is too narrow for it, or that lies outside a container. */
function cutOff(t: Tab, selector: string, container: string): Promise<string[]> {
  return t.page.$$eval(
    selector,
    (all, container) =>
      all
        .filter((element) => {
          const [box, room] = [element, element.closest(container) ?? element].map((e) => e.getBoundingClientRect());
          return element.scrollWidth > element.clientWidth || box.right > room.right + 1 || box.bottom > room.bottom + 1;
        })
        .map((element) => element.textContent),
    container,
  );
}

export function phoneTests(tab: () => Tab): void {
  for (const [name, viewport] of Object.entries({ upright: PHONE, "on its side": PHONE_ON_ITS_SIDE })) {
    test(`a phone ${name} shows the step's explanation before the options`, async () => {
      const t = tab();
      await t.open(server.url, viewport);
      await t.says("answer", "Escaped");
      await t.scrub(17);
      assert.deepEqual(await cutOff(t, "#now", "#panels"), []);
      assert.ok((await t.box("#cell")).bottom <= (await t.box("#editor")).top);
    });

    test(`a phone ${name} cuts off no tool and no button`, async () => {
      const t = tab();
      await t.open(server.url, viewport);
      await t.fill("#speed", "1");
      await t.fill("#sample", "Water and mud");
      await t.says("play", "Pause");
      assert.deepEqual(await cutOff(t, "#toolbar button, footer button", "#toolbar, footer"), []);
      assert.equal((await t.box("#speed")).top, (await t.box("#play")).top);
    });

    test(`a phone ${name} shows what placing has done`, async () => {
      const t = tab();
      await t.open(server.url, viewport);
      await t.fill("#kind", "build");
      await t.finish("15 dark spots");
      await t.click("#place");
      await t.says("status", "Placed");
      await t.settle();
      assert.ok((await t.box("#status")).top >= (await t.box("#panels")).top - 1);
    });

    test(`a phone ${name} has an error beside the board`, async () => {
      const t = tab();
      await t.open(server.url, viewport);
      await t.clickCell(1, 2);
      await t.says("status", "no start");
      const [board, status] = [await t.box("#board"), await t.box("#status")];
      assert.ok(status.top >= board.bottom || status.left >= board.right);
      assert.deepEqual(await cutOff(t, "#status", "#panels"), []);
    });
  }
}
