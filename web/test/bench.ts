// Prints how smoothly a million events scrub, and how soon the first events of a large
// trace are drawn. It takes the names of browsers, and needs gridtrace on the PATH.

import { type BrowserName, launch, serve } from "./programs";
import { Tab } from "./tab";

const ROUNDS = 5;
const FRAMES = 240;
const SAMPLES = [
  { kind: "chain", sample: "A million bombs", answer: "1000000 bombs exploded" },
  { kind: "maze", sample: "A million cells", answer: "Escaped" },
];

/** Asks for the open puzzle again, and returns the ms until its first events have been drawn. */
function firstEvents(): Promise<number> {
  return new Promise((resolve) => {
    const began = performance.now();
    // An edit that changes nothing includes all that the page does before it sends a request.
    document.getElementById("with-neighbors")?.dispatchEvent(new Event("change"));
    const observer = new MutationObserver(() => {
      if (!/^[1-9]/.test(document.getElementById("position")?.textContent ?? "")) return;
      observer.disconnect();
      setTimeout(() => resolve(performance.now() - began)); // after the frame is painted
    });
    observer.observe(document.getElementById("position") as Node, { childList: true });
  });
}

/** Drags the slider over the whole trace and back, and returns the frames a second. */
async function scrub(frames: number): Promise<number> {
  const slider = document.getElementById("scrub") as HTMLInputElement;
  await new Promise(requestAnimationFrame);
  const began = performance.now();
  for (let i = 1; i <= frames; i++) {
    slider.valueAsNumber = Number(slider.max) * (1 - Math.abs(1 - (2 * i) / frames));
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return (1000 * frames) / (performance.now() - began);
}

const server = await serve();
for (const name of (process.argv.length > 2 ? process.argv.slice(2) : ["chromium"]) as BrowserName[]) {
  const browser = await launch(name);
  const tab = await Tab.create(browser, false);
  for (const { kind, sample, answer } of SAMPLES) {
    await tab.open(server.url);
    await tab.fill("#kind", kind);
    await tab.fill("#sample", sample);
    await tab.says("answer", answer);
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      await tab.scrub(0);
      times.push(Math.round(await tab.page.evaluate(firstEvents)));
      await tab.says("answer", answer);
    }
    await tab.scrub(0);
    const rate = await tab.page.evaluate(scrub, FRAMES);
    const events = (await tab.text("position")).split(" / ")[1];
    console.log(`${name}, a 1000 x 1000 ${kind} of ${events} events:`);
    console.log(
      `  first events drawn after ${times.toSorted((a, b) => a - b)[ROUNDS >> 1]} ms (the median of ${times.join(", ")})`,
    );
    console.log(`  scrubbing at ${rate.toFixed(1)} frames a second`);
  }
  await browser.close();
}
server.stop();
