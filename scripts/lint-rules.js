// The layout, as lint rules: which way imports point, that they form no cycle, and that only a feature names a node.
// docs/architecture.md gives the reasons.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');

/** What each folder of the core may import, besides itself and the single files at the top of the core. */
const CORE = {
  patch: [],
  node: [],
  files: ['patch', 'node'],
  compile: ['patch', 'node'],
  runtime: ['patch', 'node', 'compile'],
  show: ['patch', 'node', 'compile', 'runtime'],
  gpu: ['patch', 'node', 'compile', 'runtime'],
  storage: ['patch', 'node', 'browser'],
  browser: ['patch', 'node', 'compile', 'show', 'gpu', 'storage', 'files'],
  host: ['patch', 'node', 'files', 'compile'],
};

/** The files by which one feature may import another. */
const ENTRY = /^src\/features\/[^/]+\/(index|devices|files|sections|runtime|ui\/index|host\/index)\.tsx?$/;

/** The files that need Node, the editor, or a browser. Any other file runs anywhere. */
const NODE_ONLY = /^src\/(core\/host|features\/[^/]+\/host|apps\/cli)\//;
const EDITOR_ONLY = /^src\/(editor|features\/[^/]+\/ui|apps\/(editor|join|remote))\/|^src\/apps\/boot\.ts$/;
const BROWSER_ONLY = /^src\/(core\/(browser|storage|gpu)\/|features\/[^/]+\/(browser\/|runtime\.ts))/;

/** Pairs of a package and the only paths that may import it. */
const PACKAGES = [
  [/^three(\/|$)/, /^src\/(core\/gpu|features\/[^/]+\/browser)\//],
  [/^litegraph\.js/, /^src\/editor\/canvas\//],
  [/^(node:|playwright)/, NODE_ONLY],
];

const NODE_TYPES = new Set(
  readdirSync(join(ROOT, 'nodes'), { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => file.slice(0, -3).replaceAll(sep, '/')),
);

const fromRoot = (path) => relative(ROOT, path).replaceAll(sep, '/');
const featureOf = (path) => /^src\/features\/([^/]+)/.exec(path)?.[1];
const layerOf = (path) => /^(?:src\/)?(nodes|core|editor|features|apps)\//.exec(path)?.[1];

/** Returns the imported file's path from the root, or undefined for a package or a file that is not code. */
function resolveImport(file, specifier) {
  if (!specifier.startsWith('.')) return undefined;
  const base = fromRoot(resolve(ROOT, dirname(file), specifier));
  return ['.ts', '.tsx', '/index.ts', '/index.tsx']
    .map((end) => base + end)
    .find((path) => existsSync(join(ROOT, path)));
}

/** Returns why `file` may not import `target`, or undefined if it may. Both are paths from the root. */
export function importFault(file, target) {
  const from = layerOf(file);
  const to = layerOf(target);
  const order = ['core', 'editor', 'features', 'nodes', 'apps'];
  if (order.indexOf(to) > order.indexOf(from)) return `${from} may not import ${to}.`;
  if (from === 'core') {
    const folderOf = (path) => /^src\/core\/([^/]+)\//.exec(path)?.[1];
    const allowed = [undefined, folderOf(file), ...(CORE[folderOf(file)] ?? [])];
    if (!allowed.includes(folderOf(target))) return `${dirname(file)} may not import ${dirname(target)}.`;
  }
  if (from === 'features' && to === 'features' && featureOf(file) !== featureOf(target) && !ENTRY.test(target))
    return `Import ${featureOf(target)} by one of its entry points.`;
  if (NODE_ONLY.test(target) && !NODE_ONLY.test(file)) return 'Only the command line may import what needs Node.';
  if (EDITOR_ONLY.test(target) && !EDITOR_ONLY.test(file)) return 'Only the editor may import panels.';
  const hasBrowser = BROWSER_ONLY.test(file) || EDITOR_ONLY.test(file) || (from === 'apps' && !NODE_ONLY.test(file));
  if (BROWSER_ONLY.test(target) && !hasBrowser) return 'This file must load without a browser.';
  return undefined;
}

const importCache = new Map();

/** Returns the files that `file` imports, including type-only and dynamic imports. */
function importsOf(file) {
  if (!importCache.has(file)) {
    const specifiers = readFileSync(join(ROOT, file), 'utf8').matchAll(/(?:from |import ?\(?)'(\.[^']*)'/g);
    importCache.set(
      file,
      [...specifiers].flatMap(([, specifier]) => resolveImport(file, specifier) ?? []),
    );
  }
  return importCache.get(file);
}

let featureImports;

/** Returns the other features that any file of `feature` imports. */
function featuresUsedBy(feature) {
  featureImports ??= new Map(
    readdirSync(join(ROOT, 'src/features')).map((name) => {
      const files = readdirSync(join(ROOT, 'src/features', name), { recursive: true }).filter((file) =>
        /\.tsx?$/.test(file),
      );
      const used = files
        .flatMap((file) => importsOf(`src/features/${name}/${file.replaceAll(sep, '/')}`))
        .map(featureOf);
      return [name, used.filter((other) => other && other !== name)];
    }),
  );
  return featureImports.get(feature);
}

export function leadsTo(start, goal, next) {
  const reached = new Set([start]);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return reached.has(goal);
}

function faultOf(file, specifier) {
  const [, allowedPaths] = PACKAGES.find(([name]) => name.test(specifier)) ?? [];
  if (allowedPaths && !allowedPaths.test(file)) return `${specifier} may not be imported here.`;
  const target = resolveImport(file, specifier);
  if (!target) return undefined;
  const own = featureOf(file);
  const other = featureOf(target);
  if (own && other && own !== other && leadsTo(other, own, featuresUsedBy))
    return `The features ${own} and ${other} would import one another.`;
  if (leadsTo(target, file, importsOf)) return `${target} imports this file in turn.`;
  return importFault(file, target);
}

export default {
  meta: { name: 'fieldwork' },
  rules: {
    imports: {
      create(context) {
        const check = ({ source }) => {
          const message = typeof source?.value === 'string' && faultOf(fromRoot(context.filename), source.value);
          if (message) context.report({ node: source, message });
        };
        return {
          ImportDeclaration: check,
          ImportExpression: check,
          ExportNamedDeclaration: check,
          ExportAllDeclaration: check,
        };
      },
    },
    'no-node-names': {
      create: (context) => ({
        Literal(node) {
          if (NODE_TYPES.has(node.value))
            context.report({ node, message: 'Only a feature may name a node. Find this one by a trait.' });
        },
      }),
    },
    'one-assignment-a-line': {
      create(context) {
        const check = (node, left, right) => {
          if (left.type !== 'ArrayPattern' || right?.type !== 'ArrayExpression') return;
          if (!right.elements.some((element) => element.type === 'SpreadElement'))
            context.report({ node, message: 'Write one assignment a line.' });
        };
        return {
          VariableDeclarator: (node) => check(node, node.id, node.init),
          AssignmentExpression: (node) => check(node, node.left, node.right),
        };
      },
    },
  },
};
