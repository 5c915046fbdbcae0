/* exported placeLabels */
/* global clamp */
"use strict";
// Finds room for names beside their circles. A box is a centre, and its reach `across` and `down`.

const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0]];
const FOREMOST = 12;

/** A box for each circle's name, or undefined. Earlier circles choose first. */
function placeLabels(circles, size, pageWidth) {
  const discs = circles.map(({ x, y, r }) => ({ x, y, across: r, down: r }));
  const names = [];
  const clearOf = (boxes) => (box) => !boxes.some((other) => touch(box, other));
  const onPage = (box) => box.across < box.x && box.x < pageWidth - box.across;
  const movedOntoPage = (box) =>
    0 < box.x && box.x < pageWidth ? { ...box, x: clamp(box.x, box.across, pageWidth - box.across) } : box;
  return circles.map((circle, rank) => {
    const places = placesAround(circle, size)
      .map((box) => (box.x === circle.x ? movedOntoPage(box) : box))
      .filter((box) => onPage(box) || box.y !== circle.y)
      .filter(clearOf(names));
    // The name of an important circle may cover a lesser circle, rather than be left out.
    const place =
      places.find(clearOf(discs)) ??
      (rank < FOREMOST ? places.find(clearOf(discs.slice(0, rank))) : undefined);
    if (place) names.push(place);
    return place;
  });
}

function placesAround({ x, y, r, width }, size) {
  const [across, down] = [width / 2 + 2, 0.62 * size + 1.5];
  const beside = ([i, j]) => ({ x: x + i * (r + across + 1), y: y + j * (r + down + 0.1), across, down });
  return SIDES.map(beside);
}

function touch(a, b) {
  return Math.abs(a.y - b.y) < a.down + b.down && Math.abs(a.x - b.x) < a.across + b.across;
}
