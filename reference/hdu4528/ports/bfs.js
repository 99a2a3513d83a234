// HDU 4528: breadth-first search over (cell, hiders seen). Cells outside the park are undefined, so unwalkable.
"use strict";

function fewestSteps(park, width, limit) {
  const moves = [-width, width, -1, 1];
  const walkable = (cell) => park[cell] === "." || park[cell] === "S";
  const sees = new Uint8Array(park.length);
  for (const [hider, bit] of [["D", 1], ["E", 2]]) {
    for (const move of moves) {
      for (let cell = park.indexOf(hider) + move; walkable(cell); cell += move) sees[cell] |= bit;
    }
  }
  const start = park.indexOf("S");
  const visited = new Uint8Array(park.length * 4);
  visited[start * 4 + sees[start]] = 1;
  const queue = [[start, sees[start], 0]];
  for (const [here, seen, taken] of queue) {
    if (taken > limit) break;
    if (seen === 3) return taken;
    for (const move of moves) {
      const cell = here + move;
      if (!walkable(cell) || visited[cell * 4 + (seen | sees[cell])]) continue;
      visited[cell * 4 + (seen | sees[cell])] = 1;
      queue.push([cell, seen | sees[cell], taken + 1]);
    }
  }
  return -1;
}

const words = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/);
let position = 1;
for (let k = 1; k <= Number(words[0]); k++) {
  const [n, m, t] = words.slice(position, position + 3).map(Number);
  const rows = words.slice(position + 3, position + 3 + n);
  position += 3 + n;
  console.log(`Case ${k}:\n${fewestSteps(rows.join("X"), m + 1, t)}`);
}
