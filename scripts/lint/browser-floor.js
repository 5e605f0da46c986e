// ESLint rules that hold scripts and styles to the oldest browsers that Oddtable supports, by MDN's compatibility data.

import { createRequire } from "node:module";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { safari_ios: 15.4, chrome_android: 100, firefox: 100 };
// A script's types are not known, so a name is too new only if none of these had it at the floor.
const INTERFACES = `AbortSignal Blob Crypto CanvasRenderingContext2D Document Element Event EventTarget File FormData
  History HTMLCanvasElement HTMLDetailsElement HTMLDialogElement HTMLElement HTMLFormElement HTMLImageElement HTMLInputElement
  HTMLSelectElement HTMLTemplateElement HTMLTextAreaElement Navigator Node Response Storage URL URLSearchParams WebSocket
  Window`.split(/\s+/);
const BUILTINS = "Array JSON Map Math Number Object Promise RegExp Set String WeakMap WeakSet".split(" ");
// Where one of these is not understood, the page is only plainer.
const POLISH = new Set(`break-after contain-intrinsic-size content-visibility cursor overflow-anchor overflow-clip-margin
  overscroll-behavior resize scrollbar-width text-wrap view-timeline view-timeline-inset`.split(/\s+/));

const isWhole = (support) => !(support.flags || support.prefix || support.alternative_name);

function lackedBy(feature) {
  const since = (support) => parseFloat(String(support.version_added).replace("≤", ""));
  const had = (browser) => [feature.__compat.support[browser]].flat().some((one) => isWhole(one) && since(one) <= FLOOR[browser]);
  return feature?.__compat ? Object.keys(FLOOR).filter((browser) => !had(browser)) : [];
}

// Complains unless one of the features that go by this name is old enough.
function check(context, node, name, ...features) {
  const lacking = features.filter((feature) => feature?.__compat).map(lackedBy);
  if (!lacking.length || lacking.some((browsers) => !browsers.length)) return;
  const browsers = lacking[0].map((browser) => `${mdn.browsers[browser].name} ${FLOOR[browser]}`);
  context.report({ loc: node.loc, message: `${name} is not in ${browsers.join(" or ")}.` });
}

const builtins = mdn.javascript.builtins;
const owners = [...INTERFACES.map((name) => mdn.api[name]), ...BUILTINS.map((name) => builtins[name])];

function scripts(context) {
  const member = (node, name) => check(context, node, name, ...owners.map((owner) => owner[name]));
  return {
    MemberExpression(node) {
      const { object, property, parent, computed } = node;
      // In `navigator.vibrate?.()` the script has allowed for its absence.
      if (computed || (parent.optional && (parent.object === node || parent.callee === node))) return;
      const own = builtins[object.name]?.[property.name] ?? mdn.api[object.name]?.[`${property.name}_static`];
      if (own) check(context, node, `${object.name}.${property.name}`, own);
      else if (object.property?.name !== "dataset") member(node, property.name);
    },
    "CallExpression[callee.property.name=assign] > ObjectExpression > Property": (node) => member(node, node.key.name),
    "Literal[regex.pattern=/\\(\\?<[=!]/]": (node) =>
      check(context, node, "Lookbehind", mdn.javascript.regular_expressions.lookbehind_assertion),
    "Literal[value=/:has\\(/], TemplateElement[value.raw=/:has\\(/]": (node) => check(context, node, ":has()", mdn.css.selectors.has),
    StaticBlock: (node) => check(context, node, "A static block", mdn.javascript.classes.static.initialization_blocks),
    "Program:exit"() {
      for (const { name, references } of context.sourceCode.scopeManager.globalScope.variables) {
        for (const { identifier } of references) check(context, identifier, name, mdn.api[name], mdn.api.Window[name], builtins[name]);
      }
    },
  };
}

const descendants = (features) =>
  Object.entries(features).flatMap(([name, feature]) => (name === "__compat" ? [] : [[name, feature], ...descendants(feature)]));
const types = descendants(mdn.css.types);
const typesCalled = (wanted) => types.filter(([name]) => name === wanted).map(([, feature]) => feature);

function unitFeature(unit) {
  const viewport = { d: "dynamic", l: "large", s: "small" }[unit.match(/^([dls])v/)?.[1]];
  const name = viewport ? `viewport_percentage_units_${viewport}` : unit.startsWith("cq") ? "container_query_length_units" : unit;
  return mdn.css.types.length[name];
}

function styles(context) {
  const source = context.sourceCode;
  const enclosing = (node, type) => source.getAncestors(node).findLast((one) => one.type === type);
  const inSupports = (node) => source.getAncestors(node).some((one) => one.type === "Atrule" && one.name === "supports");
  const unguarded = (node, ...feature) => inSupports(node) || check(context, node, ...feature);

  // An older browser drops what it does not understand, and keeps an earlier declaration of the same property.
  function declared(node, ...feature) {
    const declaration = node.type === "Declaration" ? node : enclosing(node, "Declaration");
    if (!declaration || POLISH.has(declaration.property)) return;
    const siblings = source.getParent(declaration).children ?? [];
    const earlier = siblings.slice(0, siblings.indexOf(declaration));
    if (!earlier.some(({ property }) => property?.replace("-webkit-", "") === declaration.property)) unguarded(node, ...feature);
  }

  // It drops a whole rule for one selector, so :has() may polish a page only from rules that all depend on it.
  function selector(node) {
    const others = enclosing(node, "Rule")?.prelude.children ?? [];
    const alone = node.name === "has" && others.every((one) => source.getText(one).includes(":has("));
    if (!alone && !node.name.startsWith("-")) unguarded(node, `:${node.name}`, mdn.css.selectors[node.name]);
  }

  return {
    Declaration: (node) => node.property.startsWith("-webkit-") || declared(node, node.property, mdn.css.properties[node.property]),
    "Declaration Identifier": (node) => declared(node, node.name, mdn.css.properties[enclosing(node, "Declaration").property]?.[node.name]),
    "Declaration Function": (node) => declared(node, `${node.name}()`, ...typesCalled(node.name)),
    "Declaration Dimension": (node) => declared(node, node.unit, unitFeature(node.unit)),
    // The value of a custom property is not parsed.
    "Declaration Raw"(node) {
      for (const [, name] of node.value.matchAll(/([\w-]+)\(/g)) unguarded(node, `${name}()`, ...typesCalled(name));
    },
    "Declaration[property=content] Operator[value='/']": (node) => declared(node, "Alternative text", mdn.css.properties.content.alt_text),
    "PseudoClassSelector, PseudoElementSelector": selector,
    "Rule Rule, Rule Atrule": (node) => unguarded(node, "Nesting", mdn.css.selectors.nesting),
    FeatureRange: (node) => unguarded(node, "A range in a query", mdn.css["at-rules"].media.range_syntax),
    // A browser that cannot lay out pages prints with its own margins.
    "Atrule[name!=page]": (node) => unguarded(node, `@${node.name}`, mdn.css["at-rules"][node.name]),
  };
}

export default { rules: { scripts: { create: scripts }, styles: { create: styles } } };
