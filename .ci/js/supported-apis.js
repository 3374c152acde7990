// An ESLint rule that refuses a built-in or a Web API which one of the given browsers lacks.
//
// TypeScript says what each name is (this `at` is an Array's), and MDN's data says which browsers
// have it. eslint-plugin-compat has no types, so it cannot see a method such as `replaceChildren`.

import path from "node:path";
import ts from "typescript";
import { lacking, mdn } from "./browsers.js";

const { api, css, javascript } = mdn;

const { config } = ts.readConfigFile(".ci/js/tsconfig.json", ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ".ci/js");
const host = ts.createCompilerHost(options, true);
const parsed = new Map(); // TypeScript's own declarations take a second to parse

function programOf(file, text) {
  function getSourceFile(name, ...rest) {
    if (path.resolve(name) === file) return ts.createSourceFile(name, text, rest[0], true);
    if (!parsed.has(name)) parsed.set(name, host.getSourceFile(name, ...rest));
    return parsed.get(name);
  }
  return ts.createProgram([file], options, { ...host, getSourceFile });
}

/** MDN's entry for a global, such as `fetch` or `Array`. */
function globalEntry(name) {
  return javascript.builtins[name] ?? api[name] ?? api.Window[name];
}

/** MDN's entry for a member of the interface, class or namespace that TypeScript calls `owner`. */
function memberEntry(owner, member) {
  if (owner === "CSSStyleDeclaration" && !api[owner][member]) {
    return css.properties[member.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)];
  }
  const name = owner
    .replace(/^Readonly|Constructor$/, "")
    .replace(/^\w+\d+\w*Array$/, "TypedArray");
  const entry = globalEntry(name) ?? javascript.builtins.Intl[name];
  const event = member.replace(/^on(.+)/, "$1_event");
  return entry?.[member] ?? entry?.[`${member}_static`] ?? entry?.[event];
}

/** The names of a type and of all that it extends. MDN lists a member under one of them. */
function ancestry(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(ancestry);
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [type.symbol?.name ?? "", ...bases.flatMap(ancestry)];
}

/** The name of the interface, variable or namespace within which a member is declared. */
function declaredIn(declaration) {
  return ts.findAncestor(declaration.parent, (node) => Boolean(node.name))?.name.text;
}

function check(context) {
  const program = programOf(context.filename, context.sourceCode.text);
  const source = program.getSourceFile(context.filename);
  const checker = program.getTypeChecker();

  function report(node, message) {
    context.report({ loc: context.sourceCode.getLocFromIndex(node.getStart()), message });
  }

  function builtInDeclaration(symbol) {
    return symbol?.declarations?.find((d) => program.isSourceFileDefaultLibrary(d.getSourceFile()));
  }

  function checkEntry(node, entry) {
    const missing = lacking(entry, context.options[0]);
    if (missing) report(node, `${node.text} is not in ${missing}.`);
  }

  function checkMember(name, ownerType) {
    if (!ownerType || name.text === undefined) return;
    if (ownerType.flags & ts.TypeFlags.Any) {
      return report(name, `${name.text} cannot be checked, because its object has no type.`);
    }
    const type = checker.getApparentType(ownerType.getNonNullableType());
    const types = type.isUnion() ? type.types.map((t) => checker.getApparentType(t)) : [type];
    const declaration = types
      .map((t) => builtInDeclaration(t.getProperty(name.text)))
      .find(Boolean);
    if (!declaration) return;
    const owner = declaredIn(declaration);
    const isGlobal = !owner || owner.startsWith("Window");
    const entries = [...types.flatMap(ancestry), owner ?? ""].map((o) => memberEntry(o, name.text));
    checkEntry(name, entries.find(Boolean) ?? (isGlobal && globalEntry(name.text)));
  }

  function checkGlobal(name) {
    const symbol = checker.resolveName(name.text, name, ts.SymbolFlags.Value, false);
    if (name.text !== "globalThis" && !builtInDeclaration(symbol)) return;
    const entry = globalEntry(name.text);
    checkEntry(name, (ts.isNewExpression(name.parent) && entry?.[name.text]) || entry);
  }

  /** The type whose properties an object literal sets, as in `Object.assign(element, { role })`. */
  function typeSetBy(literal) {
    const { parent } = literal;
    const assigns = ts.isCallExpression(parent) && parent.expression.getText() === "Object.assign";
    const type = assigns
      ? checker.getTypeAtLocation(parent.arguments[0])
      : checker.getContextualType(literal);
    if (!type || type.flags & ts.TypeFlags.Any) return undefined;
    return type.aliasSymbol?.name === "Partial" ? type.aliasTypeArguments[0] : type;
  }

  function visit(node) {
    const { parent } = node;
    if (ts.isPropertyAccessExpression(node)) {
      checkMember(node.name, checker.getTypeAtLocation(node.expression));
    } else if (ts.isElementAccessExpression(node) && ts.isStringLiteral(node.argumentExpression)) {
      checkMember(node.argumentExpression, checker.getTypeAtLocation(node.expression));
    } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent)) {
      checkMember(node.propertyName ?? node.name, checker.getTypeAtLocation(parent));
    } else if (
      ts.isObjectLiteralElement(node) &&
      node.name &&
      ts.isObjectLiteralExpression(parent)
    ) {
      checkMember(node.name, typeSetBy(parent));
    }
    const namesSomethingElse = parent?.name === node && !ts.isShorthandPropertyAssignment(parent);
    if (ts.isIdentifier(node) && !namesSomethingElse && parent.propertyName !== node) {
      checkGlobal(node);
    }
    ts.forEachChild(node, visit);
  }

  visit(source);
}

/** Its one option gives the oldest version of each browser, by MDN's name: `{ chrome: 68 }`. */
export const supportedApis = {
  meta: { schema: [{ type: "object" }] },
  create: (context) => ({ Program: () => check(context) }),
};
