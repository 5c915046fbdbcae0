/* exported layOut */
/* global clamp */
"use strict";
// Places boxes so that distances on the page follow distances in the graph (stress minimisation by
// stochastic gradient descent), callers stand above callees, and no two boxes overlap.

const STEP = { x: 135, y: 72 };
const GAP_BETWEEN_PARTS = 22;
const SMALL_PART = 10;
const ROOM_FOR_A_BOX = 2;
const PAIR_UPDATES = 8e6;

/** Sets `x` and `y` of each box, which has a `width` and a `height`. Edges are pairs of boxes. */
function layOut(boxes, edges, aspect) {
  const neighbours = new Map(boxes.map((box) => [box, []]));
  for (const [from, to] of edges) {
    neighbours.get(from).push(to);
    neighbours.get(to).push(from);
  }
  const parts = connectedParts(boxes, neighbours);
  for (const part of parts) {
    const members = new Set(part);
    const inner = edges.filter(([from]) => members.has(from));
    relax(part, inner, neighbours);
    if (part.length > SMALL_PART) reshape(part, aspect * (boxes.length / part.length) ** 1.5);
    separate(part);
  }
  pack(parts, aspect);
  if (boxes.length) widen(boxes, aspect);
}

/** Names are wide, so they can use whatever width the page has to spare. */
function widen(boxes, aspect) {
  const { width, height } = bounds(boxes);
  const factor = clamp((aspect * height) / width, 1, 1.5);
  for (const box of boxes) box.x *= factor;
}

function hopsFrom(start, neighbours) {
  const hops = new Map([[start, 0]]);
  for (const [box, count] of hops) {
    for (const next of neighbours.get(box)) if (!hops.has(next)) hops.set(next, count + 1);
  }
  return hops;
}

function connectedParts(boxes, neighbours) {
  const left = new Set(boxes);
  const parts = [];
  for (const box of left) {
    parts.push([...hopsFrom(box, neighbours).keys()]);
    for (const member of parts.at(-1)) left.delete(member);
  }
  return parts.sort((a, b) => b.length - a.length);
}

function relax(part, edges, neighbours) {
  let seed = 1; // The same library always gives the same picture.
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const hops = part.map((box) => {
    const found = hopsFrom(box, neighbours);
    return Uint16Array.from(part, (other) => found.get(other));
  });
  const widest = Math.max(1, ...hops[0]);
  const rounds = 60;
  const updates = Math.min(part.length ** 2, PAIR_UPDATES / rounds);
  for (const box of part) Object.assign(box, { x: random(), y: random() });
  for (let round = 0; round < rounds; round++) {
    const rate = widest ** 2 * (0.02 / widest ** 2) ** (round / (rounds - 1));
    for (let update = 0; update < updates; update++) {
      const i = Math.floor(random() * part.length);
      const j = Math.floor(random() * part.length);
      if (i !== j) pull(part[i], part[j], hops[i][j], Math.min(1, rate / hops[i][j] ** 2));
    }
    for (const [from, to] of edges) {
      const shortfall = Math.max(0, 0.7 - (to.y - from.y)) * Math.min(0.5, 2 * rate);
      from.y -= shortfall;
      to.y += shortfall;
    }
  }
  for (const box of part) Object.assign(box, { x: box.x * STEP.x, y: box.y * STEP.y });
}

function pull(a, b, wanted, strength) {
  const [dx, dy] = [a.x - b.x, a.y - b.y];
  const distance = Math.sqrt(dx * dx + dy * dy) || 1e-6;
  const share = (strength * (distance - wanted)) / (2 * distance);
  a.x -= share * dx;
  a.y -= share * dy;
  b.x += share * dx;
  b.y += share * dy;
}

/** Stretches a part to the shape of the page, and evens out its crowded and its empty stretches. */
function reshape(part, aspect) {
  const area = ROOM_FOR_A_BOX * part.reduce((sum, box) => sum + box.width * box.height, 0);
  const width = Math.sqrt(area * Math.min(aspect, 3));
  for (const [axis, length] of Object.entries({ x: width, y: area / width })) {
    const sorted = part.toSorted((a, b) => a[axis] - b[axis]);
    const [low, high] = [sorted[0][axis], sorted.at(-1)[axis]];
    sorted.forEach((box, rank) => {
      const share = (box[axis] - low) / (high - low || 1);
      box[axis] = (length * (share + rank / (part.length - 1))) / 2;
    });
  }
}

/** Pushes overlapping boxes apart, and lets the whole part grow while that is not enough. */
function separate(part) {
  const tallest = Math.max(...part.map((box) => box.height));
  const growth = clamp(part.length / 20000, 0.004, 0.1);
  for (let round = 0, crowded = true; crowded && round < 300; round++) {
    crowded = false;
    const rows = part.toSorted((a, b) => a.y - b.y);
    rows.forEach((box, i) => {
      for (let j = i + 1; j < rows.length && rows[j].y - box.y < tallest; j++) {
        crowded = pushApart(box, rows[j]) || crowded;
      }
    });
    if (crowded && round > 20) {
      for (const box of part) Object.assign(box, { x: box.x * (1 + growth), y: box.y * (1 + growth) });
    }
  }
}

function pushApart(a, b) {
  const across = (a.width + b.width) / 2 - Math.abs(a.x - b.x);
  const down = (a.height + b.height) / 2 - Math.abs(a.y - b.y);
  if (across <= 0 || down <= 0) return false;
  const [axis, overlap] = across < 2 * down ? ["x", across] : ["y", down];
  const shift = (a[axis] < b[axis] ? 1 : -1) * (overlap / 2 + 1);
  a[axis] -= shift;
  b[axis] += shift;
  return true;
}

function bounds(part) {
  const left = Math.min(...part.map((box) => box.x - box.width / 2));
  const top = Math.min(...part.map((box) => box.y - box.height / 2));
  const width = Math.max(...part.map((box) => box.x + box.width / 2)) - left + GAP_BETWEEN_PARTS;
  const height = Math.max(...part.map((box) => box.y + box.height / 2)) - top;
  return { part, left, top, width, height: height + (part.length > 1 ? GAP_BETWEEN_PARTS : 6) };
}

/** Centred rows of parts, the largest first. */
function pack(parts, aspect) {
  const blocks = parts.map(bounds);
  const area = blocks.reduce((sum, block) => sum + block.width * block.height, 0);
  const limit = Math.max(1.1 * Math.sqrt(area * aspect), ...blocks.map((block) => block.width));
  let top = 0;
  while (blocks.length) {
    const row = [];
    let width = 0;
    // A lone skill beside a large part would look like a stray member of it.
    const stray = () => row[0]?.part.length > SMALL_PART && blocks[0].part.length === 1;
    while (blocks.length && width + blocks[0].width <= limit && !stray()) {
      width += blocks[0].width;
      row.push(blocks.shift());
    }
    const height = Math.max(...row.map((block) => block.height));
    let left = -width / 2;
    for (const block of row) {
      for (const box of block.part) {
        box.x += left - block.left;
        box.y += top + (height - block.height) / 2 - block.top;
      }
      left += block.width;
    }
    top += height;
  }
}
