// Module hooks that replace what Mindcraft's Coder needs of the game and of its own packages.

const REPLACED = {
  "ses": `globalThis.Compartment = class {
    constructor(names) { this.names = names; }
    evaluate(code) { return Function(...Object.keys(this.names), "return " + code)(...Object.values(this.names)); }
  };`,
  "eslint": "export class ESLint { async lintText() { return []; } }",
  "vec3": "export class Vec3 {}",
  "./library/world.js": "export {};",
  "./library/skills.js": `export const log = () => {};
    export const craftRecipe = async (bot, item) => bot.crafted.push(item);`,
};

export function resolve(specifier, context, next) {
  if (!context.parentURL?.includes("/src/agent/") || !Object.hasOwn(REPLACED, specifier)) return next(specifier);
  return { url: `data:text/javascript,${encodeURIComponent(REPLACED[specifier])}`, shortCircuit: true };
}
