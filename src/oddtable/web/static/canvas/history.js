// For each picture, the commands that would take back what this tab has done to it.

import { load, save } from "../storage.js";

const KEPT = 100;
const byCanvas = load("take backs") ?? {};

function keep(canvas, commands) {
  byCanvas[canvas] = commands.slice(-KEPT);
  save("take backs", byCanvas);
}

export const record = (canvas, command) => keep(canvas, [...(byCanvas[canvas] ?? []), command]);
export const forget = (canvas) => keep(canvas, []);

export function takeLatest(canvas) {
  const commands = byCanvas[canvas] ?? [];
  keep(canvas, commands.slice(0, -1));
  return commands.at(-1);
}
