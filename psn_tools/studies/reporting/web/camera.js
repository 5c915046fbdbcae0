/* exported Camera */
/* global clamp */
"use strict";

const SCALES = { least: 0.03, most: 4, fitted: 1.3 };
const PADDING = 14;

/** Pan and zoom over a drawing. A place (x, y) is shown at (x * scale + left, y * scale + top). */
class Camera {
  #fitted = null;
  #pinch = null;

  constructor(element, onChange) {
    Object.assign(this, { element, onChange, scale: 1, left: 0, top: 0, dragged: false });
    this.size = element.getBoundingClientRect();
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("pointerdown", () => (this.dragged = false));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      element.addEventListener(type, (event) => this.#touch(event), { passive: false });
    }
  }

  zoom(factor, x = this.size.width / 2, y = this.size.height / 2) {
    const scale = clamp(this.scale * factor, SCALES.least, SCALES.most);
    const ratio = scale / this.scale;
    this.#set(scale, x - (x - this.left) * ratio, y - (y - this.top) * ratio);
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
    const most = Math.min((width - 2 * PADDING) / (right - left), (height - 2 * PADDING) / (bottom - top));
    const scale = clamp(most, SCALES.least, SCALES.fitted);
    this.#set(scale, (width - (left + right) * scale) / 2, (height - (top + bottom) * scale) / 2);
    this.#fitted = boxes;
  }

  /** Brings a place to the middle, unless it is in sight. */
  reveal({ x, y }) {
    const { width, height } = this.size;
    const [dx, dy] = [width / 2 - x * this.scale - this.left, height / 2 - y * this.scale - this.top];
    if (Math.abs(dx) > width / 2 || Math.abs(dy) > height / 2) this.#pan(dx, dy);
  }

  /** Follows a change of the element's size. A view that the reader chose keeps its zoom and its middle. */
  resize() {
    const before = this.size;
    this.size = this.element.getBoundingClientRect();
    if (this.#fitted) this.fit(this.#fitted);
    else this.#pan((this.size.width - before.width) / 2, (this.size.height - before.height) / 2);
  }

  #set(scale, left, top) {
    Object.assign(this, { scale, left, top });
    this.#fitted = null;
    this.onChange();
  }

  #pan(dx, dy) {
    this.#set(this.scale, this.left + dx, this.top + dy);
  }

  #zoomAt(factor, clientX, clientY) {
    const { left, top } = this.element.getBoundingClientRect();
    this.zoom(factor, clientX - left, clientY - top);
  }

  #wheel(event) {
    event.preventDefault();
    const factor = Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -150, 150) / 400);
    this.#zoomAt(factor, event.clientX, event.clientY);
  }

  #drag(event) {
    if (event.buttons !== 1 || event.pointerType === "touch") return;
    // A hand that trembles during a click has not dragged.
    if (!this.dragged && Math.hypot(event.movementX, event.movementY) < 2) return;
    this.dragged = true;
    this.element.setPointerCapture(event.pointerId);
    this.#pan(event.movementX, event.movementY);
  }

  /** Two fingers zoom and move the drawing. One is left to the browser, which scrolls the page. */
  #touch(event) {
    const [before, [a, b]] = [this.#pinch, event.touches];
    this.#pinch = b && {
      x: (a.clientX + b.clientX) / 2,
      y: (a.clientY + b.clientY) / 2,
      span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    };
    if (!b) return;
    if (event.cancelable) event.preventDefault();
    if (!before || event.type !== "touchmove") return;
    const { x, y, span } = this.#pinch;
    this.#pan(x - before.x, y - before.y);
    this.#zoomAt(span / before.span, x, y);
  }
}
