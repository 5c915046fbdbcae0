/* exported Timeline */
/* global byId, html, withCode */
"use strict";

const MILLISECONDS_A_FRAME = 450;

/** The slider through the iterations of a run. */
class Timeline {
  #timer = null;

  constructor(frames, onMove) {
    Object.assign(this, { frames, onMove, slider: byId("slider") });
    this.slider.max = frames.length;
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    byId("play").addEventListener("click", () => (this.#timer ? this.#stop() : this.#play()));
    for (const { iteration, outcome } of frames) {
      byId("outcomes").append(html("i", { class: outcome, click: () => this.jump(iteration) }));
    }
  }

  /** Goes to an iteration that the reader picked, and stops playing. */
  jump(iteration) {
    this.#stop();
    this.onMove(iteration);
  }

  show(iteration) {
    const { task, outcome, notes, error } = this.frames[iteration - 1];
    this.slider.value = iteration;
    const parts = [
      html("b", {}, `Iteration ${iteration}`),
      html("span", { class: `badge ${outcome}` }, outcome),
      html("span", { class: "task" }, task),
      html("span", { class: "muted" }, notes.join(" · ")),
    ];
    byId("frame").replaceChildren(
      html("p", {}, parts.flatMap((part) => [part, " "])),
      html("p", { class: "prose why" }, withCode(error)),
    );
  }

  #play() {
    const atEnd = () => this.slider.valueAsNumber === this.frames.length;
    if (atEnd()) this.onMove(1);
    const step = () => (atEnd() ? this.#stop() : this.onMove(this.slider.valueAsNumber + 1));
    this.#timer = setInterval(step, MILLISECONDS_A_FRAME);
    byId("play").textContent = "Pause";
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = null;
    byId("play").textContent = "Play";
  }
}
