/* exported Timeline */
/* global byId, html */
"use strict";

const MILLISECONDS_A_FRAME = 450;

/** The slider through the iterations of a run. */
class Timeline {
  #timer = null;

  constructor(frames, onMove) {
    Object.assign(this, { frames, onMove, slider: byId("slider") });
    this.slider.max = frames.length;
    this.slider.addEventListener("input", () => {
      this.#stop();
      onMove(this.slider.valueAsNumber);
    });
    byId("play").addEventListener("click", () => (this.#timer ? this.#stop() : this.#play()));
    for (const { iteration, task, outcome } of frames) {
      const look = { class: outcome, title: `${iteration}: ${task}` };
      byId("outcomes").append(html("i", { ...look, click: () => onMove(iteration) }));
    }
  }

  show(iteration) {
    const { task, outcome, notes } = this.frames[iteration - 1];
    this.slider.value = iteration;
    byId("frame").replaceChildren(
      html("b", {}, `Iteration ${iteration}`),
      html("span", { class: `badge ${outcome}` }, outcome),
      html("span", {}, task),
      html("span", { class: "muted", title: notes.join("\n") }, notes.join(" · ")),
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
