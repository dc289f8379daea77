// The architecture, as lint rules: which way imports point, and that no node is special to the program.
import { readdirSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');

/** What each part may import, besides itself. A part that is not listed wires the others together. */
const LAYERS = {
  nodes: ['src/scene', 'src/node', 'src/glsl', 'src/led', 'shaders'],
  'src/led': ['src/patch/refusal', 'src/patch/limits', 'src/node'],
  'src/scene': ['src/patch/refusal', 'src/node'],
  'src/allowance': [],
  'src/patch': [],
  'src/node': [],
  'src/glsl': ['src/patch/refusal', 'src/patch/schema', 'src/node', 'shaders'],
  'src/compile': ['src/patch', 'src/node', 'shaders'],
  'src/runtime': ['src/glsl/link', 'src/patch', 'src/node', 'src/compile'],
  'src/show': ['src/allowance', 'src/patch', 'src/node', 'src/compile', 'src/runtime'],
  'src/gpu': ['src/scene', 'shaders', 'src/patch', 'src/node', 'src/led', 'src/compile/plan', 'src/runtime/gpu'],
  'src/io': ['src/show', 'src/patch', 'src/node', 'src/led'],
  'src/room': ['src/show', 'src/patch', 'src/node', 'src/runtime'],
  'src/player': ['src/show', 'src/patch', 'src/node', 'src/led', 'src/io', 'src/gpu/twin', 'src/live', 'src/examples'],
  'src/record': ['src/patch', 'src/compile/plan', 'src/io/sound'],
  'src/editor': [
    'src/examples',
    'src/record',
    'src/room',
    'src/glsl',
    'src/show',
    'src/patch',
    'src/node',
    'src/led',
    'src/compile',
    'src/runtime',
    'src/io',
  ],
  'src/host': [
    'src/allowance',
    'src/room',
    'src/glsl',
    'src/show/osc',
    'src/patch',
    'src/node',
    'src/led',
    'src/compile',
    'src/catalog',
    'src/headless/job',
    'src/record/film',
    'src/record/seal',
    'package.json',
    'shaders',
  ],
};

/** The only places where these packages may be named. */
const PACKAGES = [
  [/^three(\/|$)/, 'src/gpu'],
  [/^litegraph\.js/, 'src/editor/canvas'],
  [/^(node:|playwright)/, 'src/host'],
];

const NODE_TYPES = new Set(
  readdirSync(join(ROOT, 'nodes'), { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => file.slice(0, -3).replaceAll(sep, '/')),
);

const fromRoot = (path) => relative(ROOT, path).replaceAll(sep, '/');
const within = (path, part) => `${path}/`.startsWith(`${part}/`);

function objection(file, specifier) {
  const path = fromRoot(file);
  if (!specifier.startsWith('.')) {
    const [, home] = PACKAGES.find(([name]) => name.test(specifier)) ?? [];
    return home && !within(path, home) ? `Only ${home} may import ${specifier}.` : undefined;
  }
  const part = Object.keys(LAYERS).find((candidate) => within(path, candidate));
  const target = fromRoot(resolve(dirname(file), specifier));
  const allowed = !part || [part, ...LAYERS[part]].some((candidate) => within(target, candidate));
  return allowed ? undefined : `${part} may not import ${target}.`;
}

export default {
  meta: { name: 'fieldwork' },
  rules: {
    layers: {
      create(context) {
        const check = ({ source }) => {
          const message = typeof source?.value === 'string' && objection(context.filename, source.value);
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
            context.report({ node, message: 'Find a node by its role, not by its type.' });
        },
      }),
    },
  },
};
