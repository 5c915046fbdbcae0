"use strict";
// The player as the JavaScript side knows it: the latest view, and a map of the earlier ones.
// Nothing else about the game ever enters this engine.

const SIZE = 64;
const FIRST_LETTER = "a".charCodeAt(0);

const cellAt = (x, y) => (x >= 0 && x < SIZE && y >= 0 && y < SIZE ? x * SIZE + y : -1);
const pointOf = (cell) => ({ x: Math.floor(cell / SIZE), y: cell % SIZE });

class Player {
  /** `act(action)` plays one step, and then calls `notice`. `think(fuel)` pays for a search. */
  constructor(rules, first, { act, think }) {
    this.rules = rules;
    this.act = act;
    this.think = think;
    this.map = new Uint8Array(SIZE * SIZE);
    this.remember({ left: 0, top: 0, height: SIZE, tiles: first.seen });
    this.notice(first);
  }

  notice(sight) {
    this.sight = sight;
    [this.x, this.y] = sight.position;
    this.cell = cellAt(this.x, this.y);
    this.remember(sight.view);
    this.creatures = sight.entities
      .map(([name, x, y]) => ({ name, x, y, distance: this.distanceTo(x, y) }))
      .sort((a, b) => a.distance - b.distance);
  }

  remember({ left, top, height, tiles }) {
    const { map } = this;
    for (let at = 0, column = left; at < tiles.length; column++) {
      const start = column * SIZE + top;
      for (let row = 0; row < height; row++) map[start + row] = tiles.charCodeAt(at++) - FIRST_LETTER;
    }
  }

  count(item) {
    return this.sight.inventory[item];
  }

  distanceTo(x, y) {
    return Math.abs(x - this.x) + Math.abs(y - this.y);
  }

  tileAt(x, y) {
    return this.rules.tiles[this.map[cellAt(x, y)] ?? 0];
  }

  creatureAt(x, y) {
    return this.creatures.find((creature) => creature.x === x && creature.y === y);
  }

  /** A creature hides the tile that it stands on. */
  nameAt(x, y) {
    return this.creatureAt(x, y)?.name ?? this.tileAt(x, y);
  }

  get front() {
    const [x, y] = [this.x + this.sight.facing[0], this.y + this.sight.facing[1]];
    return { x, y, name: this.nameAt(x, y) };
  }

  /** The cells where a tile or a creature of that name is known to be. */
  cellsOf(name) {
    const id = this.rules.tiles.indexOf(name);
    if (id < 0) return this.creatures.filter((c) => c.name === name).map((c) => cellAt(c.x, c.y));
    const cells = [];
    for (let at = this.map.indexOf(id); at >= 0; at = this.map.indexOf(id, at + 1)) cells.push(at);
    return cells;
  }

  /** What the player lacks of `{item: count}`, in words. */
  lacks(needs) {
    return Object.entries(needs)
      .filter(([item, count]) => this.count(item) < count)
      .map(([item, count]) => `${count - this.count(item)} more ${item}`);
  }
}

module.exports = { Player, SIZE, cellAt, pointOf };
