/* exported Network */
/* global data, svg, clamp, counted, showTooltip, hideTooltip, INK, FONT */
/* global layOut, placeLabels, Camera, skills, standingAt, valueColour */
"use strict";

const LABEL = { size: 12, smallest: 10, longest: 30 };
const HUBS = 12;
const EDGE = "#aab3c5";

function setAll(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

/** Draws the skills as they stood at an iteration. Each keeps one place through the whole run. */
class Network {
  #view = { iteration: 0, selected: null, matches: null, frame: null };

  constructor(element, onSelect) {
    this.camera = new Camera(element, () => this.#place());
    const select = (name) => this.camera.dragged || onSelect(name);
    this.nodes = new Map([...skills].map(([name, skill]) => [name, this.#node(skill, select)]));
    this.edges = [...this.nodes.values()].flatMap((from) => this.#edgesOf(from));
    for (const edge of this.edges) edge.to.callers += 1;
    this.#measure();
    const { width, height } = this.camera.room;
    const pairs = this.edges.map((edge) => [edge.from, edge.to]);
    layOut([...this.nodes.values()], pairs, clamp(width / height || 1, 0.3, 3));
    setAll(element, { "font-family": FONT, "text-anchor": "middle" });
    element.append(
      svg("defs", {}, this.#arrowhead("plain", EDGE), this.#arrowhead("lit", INK.accent)),
      svg("g", { fill: "none" }, this.edges.map((edge) => edge.path)),
      svg("g", {}, [...this.nodes.values()].map((node) => node.group)),
    );
    element.addEventListener("click", (event) => event.target === element && select(null));
  }

  /** With no names, everything. */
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
  }

  #node(skill, select) {
    const { name } = skill;
    const text = name.length > LABEL.longest ? `${name.slice(0, LABEL.longest - 1)}…` : name;
    const halo = { stroke: "white", "stroke-width": 3, "paint-order": "stroke" };
    const node = {
      name,
      skill,
      text,
      callers: 0,
      circle: svg("circle"),
      flag: svg("path", { d: "M0-6L6 4H-6z", fill: "#d6212b", stroke: "white" }),
      label: svg("text", { fill: INK.text, "stroke-linejoin": "round", ...halo }, text),
    };
    const behaviour = {
      click: () => select(name),
      keydown: (event) => event.key === "Enter" && select(name),
      pointermove: (event) => showTooltip(event, this.#summary(node)),
      pointerleave: hideTooltip,
    };
    const broken = skill.findings.some((finding) => finding.severity === "error");
    const identity = { class: "node", role: "button", tabindex: 0, "aria-label": name };
    node.group = svg("g", { ...identity, ...behaviour }, node.circle, broken && node.flag, node.label);
    return node;
  }

  #summary({ name, standing }) {
    const record = `${standing.successes} of ${counted(standing.runs, "run")} succeeded`;
    return data.has_statistics ? [name, `V ${standing.value.toFixed(2)}, ${record}`] : [name];
  }

  #edgesOf(from) {
    const callees = new Set(from.skill.standings.flatMap((standing) => standing.calls));
    const path = () => svg("path", { class: "edge" });
    return [...callees].map((name) => ({ from, to: this.nodes.get(name), path: path() }));
  }

  #arrowhead(id, fill) {
    const shape = { viewBox: "0 0 10 10", refX: 8, refY: 5, orient: "auto" };
    const size = { markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse" };
    return svg("marker", { id, ...shape, ...size }, svg("path", { d: "M0 1L10 5L0 9z", fill }));
  }

  #use(node, standing) {
    return data.has_statistics ? standing.runs : node.callers;
  }

  #radius(use) {
    return 6 + 13 * Math.sqrt(use / this.mostUse);
  }

  #measure() {
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `${LABEL.size}px ${FONT}`;
    const nodes = [...this.nodes.values()];
    const peak = (node) => Math.max(...node.skill.standings.map((each) => this.#use(node, each)));
    this.mostUse = Math.max(8, ...nodes.map(peak));
    for (const node of nodes) {
      node.textWidth = ruler.measureText(node.text).width;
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
    if (matches) return new Set(matches);
    if (!this.nodes.get(selected)?.standing) return null;
    const ends = this.edges.filter((edge) => edge.present).map((e) => [e.from.name, e.to.name]);
    return new Set([selected, ...ends.filter((pair) => pair.includes(selected)).flat()]);
  }

  #paintNode(node, bright) {
    const { selected, frame } = this.#view;
    const dimmed = this.#view.matches ? 0.15 : 0.72;
    setAll(node.group, { display: node.standing ? "inline" : "none", opacity: bright ? 1 : dimmed });
    if (!node.standing) return;
    const use = this.#use(node, node.standing);
    const ring = node.name === selected ? INK.text : frame?.changed.includes(node.name) && "#c2255c";
    node.radius = this.#radius(use);
    node.rank = use + node.callers + (bright ? 1e6 : 0) + (node.name === selected ? 1e7 : 0);
    const colour = valueColour(node.standing);
    const [fill, rim] = data.has_statistics && !use ? ["white", colour] : [colour, "white"];
    setAll(node.circle, { fill, stroke: ring || rim, "stroke-width": ring ? 2.5 : 1.3 });
    node.label.setAttribute("font-weight", node.name === selected ? 700 : 400);
  }

  #paintEdge(edge, focus) {
    const { selected, frame } = this.#view;
    const ends = [edge.from.name, edge.to.name];
    const lit = focus ? ends.includes(selected) : ends.every((name) => frame?.ran.includes(name));
    const faint = this.edges.length > 200 ? 0.45 : 0.8;
    setAll(edge.path, {
      display: edge.present ? "inline" : "none",
      stroke: lit ? INK.accent : EDGE,
      "stroke-width": lit ? 1.6 : 1,
      opacity: lit ? 0.9 : faint * (focus ? 0.6 : 1),
      "marker-end": lit ? "url(#lit)" : "url(#plain)",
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
      node.flag.setAttribute("transform", `translate(${0.8 * r + 2} ${-0.8 * r})`);
    }
    for (const edge of this.edges) if (edge.present) this.#route(edge.path, edge.from.at, edge.to.at);
    this.#label(shown, clamp(LABEL.size * scale, LABEL.smallest, 14));
  }

  #route(path, from, to) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const bend = { x: from.x + dx / 2 + dy * 0.08, y: from.y + dy / 2 - dx * 0.08 };
    const rim = ({ x, y, r }) => {
      const share = (r + 2) / (Math.hypot(bend.x - x, bend.y - y) || 1);
      return `${x + (bend.x - x) * share} ${y + (bend.y - y) * share}`;
    };
    path.setAttribute("d", `M${rim(from)}Q${bend.x} ${bend.y} ${rim(to)}`);
  }

  /** Names never shrink past reading. Where there is no room for all, the most used have theirs. */
  #label(nodes, size) {
    const ranked = nodes.toSorted((a, b) => b.rank - a.rank);
    const marks = ranked.map(({ at, textWidth }) => ({ ...at, width: (textWidth * size) / LABEL.size }));
    placeLabels(marks, size, this.camera.size.width).forEach((place, i) => {
      const { label, at } = ranked[i];
      label.setAttribute("display", place ? "inline" : "none");
      if (place) setAll(label, { x: place.x - at.x, y: place.y - at.y + 0.35 * size, "font-size": size });
    });
  }
}
