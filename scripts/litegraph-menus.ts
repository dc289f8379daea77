// A build step that leaves litegraph.js's HTML menus and panels out of the editor, which has its own.
import type { Plugin } from 'vite';

/** `editor/canvas` overrides each of these that litegraph calls by itself, and only those call the rest. */
const UNUSED = new RegExp(
  '^LGraphCanvas(\\.prototype)?\\.(processContextMenu|processNodeWidgets|processKey|prompt|createDefaultNodeForSlot|' +
    'create(Panel|Dialog)|show\\w+|on(Menu|Show)\\w+|get\\w+MenuOptions) = function',
);

export function litegraphMenus(): Plugin {
  return {
    name: 'litegraph-menus',
    apply: 'build',
    transform: {
      filter: { id: /litegraph\.core\.js$/ },
      handler(code) {
        // The library is one function that is called at once, and each method is a statement in it.
        const statements = this.parse(code).body.flatMap((outer) =>
          outer.type === 'ExpressionStatement' &&
          outer.expression.type === 'CallExpression' &&
          outer.expression.callee.type === 'FunctionExpression'
            ? (outer.expression.callee.body?.body ?? [])
            : [],
        );
        const unused = statements.filter(({ start, end }) => UNUSED.test(code.slice(start, end)));
        if (unused.length === 0) throw new Error('litegraph.js has changed: its menus were not found.');
        return {
          code: unused.reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), code),
          map: null,
        };
      },
    },
  };
}
