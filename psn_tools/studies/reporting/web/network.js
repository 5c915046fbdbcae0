/* exported Network, flagShape, MARKS */
/* global data, svg, clamp, counted, textWidth, showTooltip, hideTooltip, oneTabStop, INK, FONT */
/* global layOut, placeLabels, Camera, skills, standingAt, valueColour */
"use strict";

const LABEL = { size: 12, smallest: 10, longest: 48 };
const HUBS = 12;
const MARKS = { edge: "#aab3c5", changed: "#c2255c", error: "#d6212b", warning: "#e8a400" };
const ARROWHEAD = { length: 7, width: 3 };

function flagShape(severity) {
  const d = severity === "error" ? "M0-6L6 4H-6z" : "M0-5L4 0L0 5L-4 0z";
  return svg("path", { d, fill: MARKS[severity], stroke: "white" });
}

function flagOf({ name, findings }) {
  if (data.flawed.includes(name)) return flagShape("error");
  return findings.some(({ severity }) => severity === "warning") ? flagShape("warning") : null;
}

function setAll(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

/** Draws the skills as they stood at an iteration. Each keeps one place through the whole run. */
class Network {
  #view = { iteration: 0, selected: null, matches: null, frame: null };

  constructor(element, onSelect) {
    this.camera = new Camera(element, () => this.#place());
    this.nodes = new Map([...skills].map(([name, skill]) => [name, this.#node(skill, onSelect)]));
    this.edges = [...this.nodes.values()].flatMap((from) => this.#edgesOf(from));
    for (const edge of this.edges) edge.to.callers += 1;
    this.#measure();
    const { width, height } = this.camera.size;
    const pairs = this.edges.map((edge) => [edge.from, edge.to]);
    layOut([...this.nodes.values()], pairs, clamp(width / height || 1, 0.3, 3));
    element.setAttribute("font-family", FONT);
    element.append(
      svg("g", {}, this.edges.map((edge) => edge.group)),
      svg("g", { "text-anchor": "middle" }, [...this.nodes.values()].map((node) => node.group)),
    );
    this.renewTabStop = oneTabStop(element, '.node[display="inline"]');
    const isOnBackground = (event) => event.target === element && !this.camera.dragged;
    element.addEventListener("click", (event) => isOnBackground(event) && onSelect(null));
  }

  reveal(name) {
    this.camera.reveal(this.nodes.get(name));
  }

  /** Zooms to these skills, or with no names to all of them. */
  fit(names) {
    this.camera.fit(names?.map((name) => this.nodes.get(name)) ?? [...this.nodes.values()]);
  }

  show(view) {
    this.#view = view;
    for (const node of this.nodes.values()) node.standing = standingAt(node.skill, view.iteration);
    for (const edge of this.edges) {
      edge.present = edge.to.standing && edge.from.standing?.calls.includes(edge.to.name);
    }
    const focus = this.#focus();
    for (const node of this.nodes.values()) this.#paintNode(node, !focus || focus.has(node.name));
    for (const edge of this.edges) this.#paintEdge(edge, focus);
    this.#place();
    this.renewTabStop();
  }

  #node(skill, select) {
    const { name } = skill;
    const text = name.length > LABEL.longest ? `${name.slice(0, LABEL.longest - 1)}…` : name;
    const node = {
      name,
      skill,
      text,
      callers: 0,
      circle: svg("circle"),
      flag: flagOf(skill),
      // Plain renderers paint an outline over the letters, so a name lies on a plate instead.
      plate: svg("rect", { fill: "white", "fill-opacity": 0.75, rx: 3 }),
      label: svg("text", { fill: INK.text }, text),
    };
    const behaviour = {
      click: () => this.camera.dragged || select(name),
      keydown: (event) => event.key === "Enter" && select(name),
      keyup: () => this.reveal(name),
      pointermove: (event) => event.pointerType === "mouse" && showTooltip(event, this.#summary(node)),
      pointerleave: hideTooltip,
    };
    const identity = { class: "node", role: "button", "aria-label": name };
    node.group = svg("g", { ...identity, ...behaviour }, node.circle, node.flag, node.plate, node.label);
    return node;
  }

  #summary({ name, standing }) {
    const record = `${standing.successes} of ${counted(standing.runs, "run")} succeeded`;
    return data.has_statistics ? [name, `V ${standing.value.toFixed(2)}, ${record}`] : [name];
  }

  #edgesOf(from) {
    const callees = new Set(from.skill.standings.flatMap((standing) => standing.calls));
    return [...callees].map((name) => {
      const [path, head] = [svg("path", { fill: "none" }), svg("path", { stroke: "none" })];
      return { from, to: this.nodes.get(name), path, head, group: svg("g", { class: "edge" }, path, head) };
    });
  }

  #use(node, standing) {
    return data.has_statistics ? standing.runs : node.callers;
  }

  #radius(use) {
    return 6 + 13 * Math.sqrt(use / this.mostUse);
  }

  #measure() {
    const nodes = [...this.nodes.values()];
    const peak = (node) => Math.max(...node.skill.standings.map((each) => this.#use(node, each)));
    this.mostUse = Math.max(8, ...nodes.map(peak));
    for (const node of nodes) {
      node.textWidth = textWidth(node.text, LABEL.size);
      node.width = Math.max(node.textWidth, 40) + 14;
      node.height = 2 * this.#radius(peak(node)) + 2 * LABEL.size + 8;
    }
    // A large network is shown small, but names are not, so its hubs need more room for theirs.
    const spare = clamp(Math.sqrt(nodes.length / 40), 1, 3);
    const hubs = nodes.toSorted((a, b) => peak(b) + b.callers - peak(a) - a.callers).slice(0, HUBS);
    for (const hub of hubs) Object.assign(hub, { width: hub.width * spare, height: hub.height * spare ** 0.7 });
  }

  /** The names that stay bright, or null for all. */
  #focus() {
    const { selected, matches } = this.#view;
    if (!this.nodes.get(selected)?.standing) return matches && new Set(matches);
    const ends = this.edges.filter((edge) => edge.present).map((e) => [e.from.name, e.to.name]);
    return new Set([selected, ...ends.filter((pair) => pair.includes(selected)).flat()]);
  }

  #paintNode(node, bright) {
    const { selected, frame } = this.#view;
    const dimmed = selected === null ? 0.15 : 0.72;
    setAll(node.group, { display: node.standing ? "inline" : "none", opacity: bright ? 1 : dimmed });
    if (!node.standing) return;
    const use = this.#use(node, node.standing);
    const ring = node.name === selected ? INK.text : frame?.changed.includes(node.name) && MARKS.changed;
    node.radius = this.#radius(use);
    node.rank = use + node.callers + (data.flawed.includes(node.name) ? this.mostUse / 4 : 0);
    node.rank += (bright ? 1e6 : 0) + (node.name === selected ? 1e7 : 0);
    const colour = valueColour(node.standing);
    const [fill, rim] = data.has_statistics && !use ? ["white", colour] : [colour, "white"];
    setAll(node.circle, { fill, stroke: ring || rim, "stroke-width": ring ? 2.5 : 1.3 });
    node.label.setAttribute("font-weight", node.name === selected ? "bold" : "normal");
  }

  #paintEdge(edge, focus) {
    const { selected, frame } = this.#view;
    const ends = [edge.from.name, edge.to.name];
    const lit = focus ? ends.includes(selected) : ends.every((name) => frame?.ran.includes(name));
    const faint = this.edges.length > 200 ? 0.45 : 0.8;
    const colour = lit ? INK.accent : MARKS.edge;
    setAll(edge.group, {
      display: edge.present ? "inline" : "none",
      stroke: colour,
      fill: colour,
      "stroke-width": lit ? 1.6 : 1,
      opacity: lit ? 0.9 : faint * (focus ? 0.6 : 1),
    });
  }

  #place() {
    const { scale, left, top } = this.camera;
    const shown = [...this.nodes.values()].filter((node) => node.standing);
    for (const node of shown) {
      const r = node.radius * clamp(scale ** 0.75, 0.25, 1.5);
      node.at = { x: node.x * scale + left, y: node.y * scale + top, r };
      node.group.setAttribute("transform", `translate(${node.at.x} ${node.at.y})`);
      node.circle.setAttribute("r", r);
      node.flag?.setAttribute("transform", `translate(${0.8 * r + 2} ${-0.8 * r})`);
    }
    for (const edge of this.edges) if (edge.present) this.#route(edge, edge.from.at, edge.to.at);
    this.#label(shown, clamp(LABEL.size * scale, LABEL.smallest, 14));
  }

  #route({ path, head }, from, to) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const bend = { x: from.x + dx / 2 + dy * 0.08, y: from.y + dy / 2 - dx * 0.08 };
    const beyondRim = ({ x, y, r }, gap, aside = 0) => {
      const length = Math.hypot(bend.x - x, bend.y - y) || 1;
      const [ux, uy] = [(bend.x - x) / length, (bend.y - y) / length];
      return `${x + ux * (r + gap) - uy * aside} ${y + uy * (r + gap) + ux * aside}`;
    };
    const { length, width } = ARROWHEAD;
    path.setAttribute("d", `M${beyondRim(from, 2)}Q${bend.x} ${bend.y} ${beyondRim(to, length)}`);
    head.setAttribute("d", `M${beyondRim(to, 1)}L${beyondRim(to, length, width)}L${beyondRim(to, length, -width)}z`);
  }

  /** Names never shrink past reading. Where there is no room for all, the most used have theirs. */
  #label(nodes, size) {
    const ranked = nodes.toSorted((a, b) => b.rank - a.rank);
    const marks = ranked.map(({ at, textWidth }) => ({ ...at, width: (textWidth * size) / LABEL.size }));
    placeLabels(marks, size, this.camera.size.width).forEach((place, i) => {
      const { label, plate, at } = ranked[i];
      for (const part of [label, plate]) part.setAttribute("display", place ? "inline" : "none");
      if (!place) return;
      const [x, y, { width }] = [place.x - at.x, place.y - at.y, marks[i]];
      setAll(label, { x, y: y + 0.35 * size, "font-size": size });
      setAll(plate, { x: x - width / 2, y: y - size / 2, width, height: size });
    });
  }
}
