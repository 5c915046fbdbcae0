/* exported oneTabStop */
"use strict";

const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/**
 * Makes the items of a container one stop for Tab, within which the arrows, Home and End move.
 * Gives a function to call whenever the items have changed.
 */
function oneTabStop(container, selector) {
  const items = () => [...container.querySelectorAll(selector)].filter((item) => !item.disabled);
  const shown = () => items().filter((item) => item.getClientRects().length);
  const stopAt = (chosen) => items().forEach((item) => (item.tabIndex = item === chosen ? 0 : -1));
  container.addEventListener("focusin", ({ target }) => target.matches(selector) && stopAt(target));
  container.addEventListener("keydown", (event) => {
    if (!event.target.matches(selector) || event.altKey || event.metaKey) return;
    const all = shown();
    const place = { Home: 0, End: all.length - 1 }[event.key] ?? all.indexOf(event.target) + ARROWS[event.key];
    if (Number.isNaN(place)) return;
    event.preventDefault();
    all.at(place % all.length).focus();
  });
  const renew = () => stopAt(shown().find((item) => item === document.activeElement) ?? shown()[0]);
  renew();
  return renew;
}
