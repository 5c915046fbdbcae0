// Reads the packages' TypeScript declarations and writes them in psn's notation.
// Whatever the notation cannot say for certain becomes `any`, which the linter never faults.
"use strict";

const path = require("node:path");
const ts = require("typescript");
const { PLUGINS, SHAPES } = require("./shapes");

const { TypeFlags } = ts;
const ANY_FUNCTION = "(...args: any) => any";
const BASICS = [
  [TypeFlags.Void, "void"],
  [TypeFlags.Null | TypeFlags.Undefined, "null"],
  [TypeFlags.BooleanLike, "boolean"],
  [TypeFlags.NumberLike, "number"],
  [TypeFlags.StringLike, "string"],
];

function compile() {
  const entry = path.join(__dirname, "entry.ts");
  const typed = Object.entries(SHAPES).filter(([, shape]) => shape.type);
  const text = [
    ...PLUGINS.map((plugin) => `import "${plugin}";`),
    ...typed.map(([name, shape]) => `type ${name} = ${shape.type};`),
  ].join("\n");
  const options = { strict: true, module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (file) => (path.resolve(file) === entry ? text : readFile(file));
  const program = ts.createProgram([entry], options, host);
  const checker = program.getTypeChecker();
  const aliases = program.getSourceFile(entry).statements.filter(ts.isTypeAliasDeclaration);
  const types = new Map(
    aliases.map((alias) => [alias.name.text, checker.getTypeAtLocation(alias)]),
  );
  return { checker, types };
}

const { checker, types } = compile();

/** npm installs several copies of some packages; a type is the same in all of them. */
function identity(symbol) {
  const file = symbol?.declarations?.[0].getSourceFile().fileName;
  return file && `${file.split("node_modules/").at(-1).split("/")[0]}:${symbol.name}`;
}

const SHAPE_NAMES = new Map(
  [...types].filter(([, type]) => type.symbol).map(([name, type]) => [identity(type.symbol), name]),
);

function union(options) {
  const distinct = [...new Set(options)];
  if (distinct.includes("any")) return "any";
  if (distinct.length === 1) return distinct[0];
  const ordered = [
    ...distinct.filter((each) => each !== "null"),
    ...distinct.filter((each) => each === "null"),
  ];
  return ordered.map((each) => (each.startsWith("(") ? `(${each})` : each)).join(" | ");
}

function written(type, asArgument = false) {
  const inner = (each) => written(each, asArgument);
  if (type.isUnion()) return union(type.types.map(inner));
  const basic = BASICS.find(([flags]) => type.flags & flags);
  if (basic) return basic[1];
  if (checker.isArrayType(type)) return `Array<${inner(checker.getTypeArguments(type)[0])}>`;
  if (type.symbol?.name === "Promise")
    return `Promise<${inner(checker.getTypeArguments(type)[0])}>`;
  if (type.getCallSignatures().length) return ANY_FUNCTION;
  const shape = type.symbol?.name !== "__type" && SHAPE_NAMES.get(identity(type.symbol));
  // Most code reads only x, y and z of a position; corrections.js lists the code that needs more.
  if (shape) return asArgument && shape === "Vec3" ? "Point" : shape;
  const element = type.getStringIndexType() ?? type.getNumberIndexType();
  return element && !type.getProperties().length ? `Table<any, ${inner(element)}>` : "any";
}

function parameter(symbol, implemented) {
  const declaration = symbol.valueDeclaration;
  if (declaration.dotDotDotToken) return { name: `...${symbol.name}`, type: "any", optional: true };
  const type = written(checker.getTypeOfSymbol(symbol), true);
  // The types call many parameters required that JavaScript callers rightly leave out.
  const optional =
    Boolean(declaration.questionToken || implemented?.initializer) ||
    /\b(null|boolean)$|^any$/.test(type);
  return { name: symbol.name, type, optional };
}

function signature(declared, implementation) {
  const implemented = implementation?.parameters ?? [];
  const parameters = declared.parameters.map((symbol, at) => parameter(symbol, implemented[at]));
  if (!parameters.at(-1)?.name.startsWith("...")) {
    const undeclared = implemented.slice(parameters.length);
    parameters.push(
      ...undeclared.map((each) => ({
        name: `${each.dotDotDotToken ? "..." : ""}${each.name.text ?? "options"}`,
        type: "any",
        optional: true,
      })),
    );
  }
  const lastRequired = parameters.findLastIndex(({ optional }) => !optional);
  const list = parameters.map(
    ({ name, type }, at) =>
      `${name}${at > lastRequired && !name.startsWith("...") ? "?" : ""}: ${type}`,
  );
  return `(${list.join(", ")}) => ${written(declared.getReturnType())}`;
}

function member(symbol, implementation) {
  const type = checker.getTypeOfSymbol(symbol);
  const signatures = type.getCallSignatures();
  if (!signatures.length) return written(type);
  if (/^(@types|typed-emitter):/.test(identity(symbol))) return ANY_FUNCTION;
  return union(signatures.map((each) => signature(each, implementation)));
}

/** `[name, notation]` for each declared member of a shape, given the functions behind them. */
function declaredMembers(shape, implementations) {
  const symbols = types.get(shape)?.getProperties() ?? [];
  if (types.has(shape) && !symbols.length) throw new Error(`no type was found for ${shape}`);
  return symbols
    .filter(({ name }) => !name.startsWith("__@"))
    .map((symbol) => [symbol.name, member(symbol, implementations.get(symbol.name))]);
}

module.exports = { declaredMembers };
