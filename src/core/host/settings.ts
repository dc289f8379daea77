// `--set id.param=value`: a parameter replaced from the command line.
import { definitionOf } from '../compile/definitions';
import { replaceFile } from '../files/add';
import type { FileKind, NewAsset } from '../files/kind';
import type { Catalog } from '../node/definition';
import { quote, readParam } from '../node/params';
import type { Port } from '../node/ports';
import { mediaOf } from '../node/wiring';
import type { Bundle } from '../patch/bundle';
import { setParam } from '../patch/edits';
import { Refusal } from '../patch/refusal';
import { nodeOf } from '../patch/schema';
import { addTemporaryAsset, openPath, type PathOptions } from './open-path';

export interface ParamOverride {
  node: string;
  param: string;
  value: string;
}

/** Files are replaced first, since that clears the parameters that say how to read them. */
export async function applyOverrides(
  bundle: Bundle,
  path: string,
  overrides: readonly ParamOverride[],
  catalog: Catalog,
  kinds: readonly FileKind[],
): Promise<void> {
  const isFile = ({ node, param }: ParamOverride): boolean =>
    mediaOf(definitionOf(bundle.patch, catalog, node), param) !== '';
  for (const override of [...overrides.filter(isFile), ...overrides.filter((other) => !isFile(other))]) {
    const id = overrides.findLast(({ node, param }) => node === override.node && param === 'reading')?.value;
    await applyOverride(bundle, path, override, catalog, {
      kinds,
      answer: { id, flag: `--set ${override.node}.reading=` },
    });
  }
}

async function applyOverride(
  bundle: Bundle,
  path: string,
  { node: id, param, value }: ParamOverride,
  catalog: Catalog,
  fileOptions: PathOptions,
): Promise<void> {
  const refusal = (cause: string): Refusal => new Refusal(`${path}: --set ${id}.${param}: ${cause}.`);
  const node = nodeOf(bundle.patch, id);
  if (!node) throw refusal(`the patch has no node ${quote(id)}`);
  const inputs = definitionOf(bundle.patch, catalog, id)?.inputs ?? {};
  const port = Object.hasOwn(inputs, param) ? inputs[param] : undefined;
  if (!port) throw refusal(`there is no such parameter. Those of ${node.type} are ${Object.keys(inputs).join(', ')}`);
  if (node.inputs?.[param] && node.depths?.[param] === undefined)
    throw refusal(`a wire from ${node.inputs[param]} sets it`);
  if (port.kind === 'asset') {
    const opened = await openPath(value, { ...fileOptions, wanted: [port.media] });
    return replaceFile(
      bundle.patch,
      id,
      param,
      port,
      opened,
      addTemporaryAsset(bundle, opened.assets?.file as NewAsset),
    );
  }
  const stored = parseValue(port, value);
  const { problem } = readParam(port, stored);
  if (problem) throw refusal(`it ${problem.message.replace(/\. .* is used$/, '')}`);
  setParam(bundle.patch, id, param, stored);
}

/** Numbers, choices and hex colours are read from text anyway. Lists may leave out their brackets. */
function parseValue({ kind }: Port, text: string): unknown {
  const list = kind === 'vector' || ((kind === 'colour' || kind === 'field') && /[,.]/.test(text));
  if (!list && kind !== 'boolean') return text;
  try {
    return JSON.parse(/^[^[].*,/.test(text) ? `[${text}]` : text.toLowerCase());
  } catch {
    return text;
  }
}
