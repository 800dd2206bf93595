// The replay page: the player, fed from the trace that the file holds.

import { attachControls } from "./player/controls";
import { element, messageOf, say } from "./player/dom";
import { Player } from "./player/player";
import { puzzleOf } from "./puzzles";
import { TraceFile } from "./trace/file";
import { expand } from "./trace/gzip";

const PLAYING_SECONDS = 30;

try {
  const file = new TraceFile(await expand(element("trace").textContent));
  const puzzle = puzzleOf(file.header.puzzle);
  puzzle.finish(file.readInto(puzzle.trace));
  const player = new Player(puzzle);
  player.playback.suggestSpeed(puzzle.trace.count, PLAYING_SECONDS);
  attachControls(player);
} catch (error) {
  say("now", `This replay cannot be read; its file may be damaged. ${messageOf(error)}`);
}
