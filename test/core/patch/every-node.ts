// What is asked of each version's frozen patch with every node.
import { expect } from 'vitest';
import { catalog } from '../../../src/apps/catalog';
import { compile } from '../../../src/core/compile/compile';
import { readParam } from '../../../src/core/node/params';

export const countTypes = ({ nodes }) => new Set(Object.values(nodes).map(({ type }) => type)).size;

/** An inlet and an outlet say that they are in no subpatch. */
export const complaints = (patch) =>
  compile(patch, catalog).diagnostics.filter(({ node }) => !/^canvas-(in|out)let$/.test(node));

export function expectDefaults({ nodes }) {
  for (const [id, { type, params = {} }] of Object.entries(nodes)) {
    for (const [name, value] of Object.entries(params)) {
      const port = catalog.get(type).inputs[name];
      expect(readParam(port, undefined).value, `${id}.${name}`).toEqual(readParam(port, value).value);
    }
  }
}
