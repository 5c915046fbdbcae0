/* exported Camera */
/* global clamp */
"use strict";

/** Pan and zoom over a drawing. A place (x, y) is shown at (x * scale + left, y * scale + top). */
class Camera {
  constructor(element, onChange) {
    Object.assign(this, { element, onChange, scale: 1, left: 0, top: 0, dragged: false });
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("pointerdown", () => (this.dragged = false));
    element.addEventListener("pointermove", (event) => this.#drag(event));
  }

  get size() {
    return this.element.getBoundingClientRect();
  }

  zoom(factor, x = this.size.width / 2, y = this.size.height / 2) {
    const scale = clamp(this.scale * factor, 0.03, 4);
    const ratio = scale / this.scale;
    this.#set(scale, x - (x - this.left) * ratio, y - (y - this.top) * ratio);
  }

  /** What is clear of the tools above and the legend below. */
  get room() {
    const { width, height } = this.size;
    return { width: width - 56, height: height - 96 };
  }

  /** Shows all of these boxes. */
  fit(boxes) {
    if (!boxes.length) return;
    const extent = (axis, side) => [
      Math.min(...boxes.map((box) => box[axis] - box[side] / 2)),
      Math.max(...boxes.map((box) => box[axis] + box[side] / 2)),
    ];
    const [[left, right], [top, bottom]] = [extent("x", "width"), extent("y", "height")];
    const { width, height } = this.size;
    const { room } = this;
    const scale = clamp(Math.min(room.width / (right - left), room.height / (bottom - top)), 0.03, 1.3);
    this.#set(scale, (width - (left + right) * scale) / 2, (height - (top + bottom) * scale) / 2);
  }

  #set(scale, left, top) {
    Object.assign(this, { scale, left, top });
    this.onChange();
  }

  #wheel(event) {
    event.preventDefault();
    const factor = Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -150, 150) / 400);
    this.zoom(factor, event.clientX - this.size.left, event.clientY - this.size.top);
  }

  #drag(event) {
    if (event.buttons !== 1) return;
    // A hand that trembles during a click has not dragged.
    if (!this.dragged && Math.hypot(event.movementX, event.movementY) < 2) return;
    this.dragged = true;
    this.element.setPointerCapture(event.pointerId);
    this.#set(this.scale, this.left + event.movementX, this.top + event.movementY);
  }
}
