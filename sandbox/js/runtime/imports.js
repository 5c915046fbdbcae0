"use strict";
// Tracing for a host whose primitives are functions of the project's own modules.

const { Probes } = require("./probes");

/** The probes of such a module. What happens in it is placed at the call in the skill. */
class HostProbes extends Probes {
  at(frame, node, last) {
    return last;
  }

  thrown(node, isNew, value) {
    this.run.failures.explain(value, this.run.site, isNew);
    return value;
  }

  present(node, label, isTypeof, value) {
    return value;
  }
}

/** Gives a function that traces an import: itself, or those of its `members` that are functions. */
function tracingImports(run, tracer) {
  function traced(name, value) {
    if (typeof value !== "function") return value;
    const primitive = tracer.primitive(name, value);
    const isSupplied = () => run.link.entries[run.entry].botSuppliedAt.includes(run.node);
    return (...args) => (isSupplied() ? primitive(tracer.bot, ...args) : primitive(...args));
  }
  return (name, value, members) =>
    members ? Object.fromEntries(members.map((key) => [key, traced(`${name}.${key}`, value[key])])) : traced(name, value);
}

module.exports = { HostProbes, tracingImports };
