// `--set id.param=value`: a parameter replaced from the command line.
import { basename } from 'node:path';
import { definitionOf } from '../compile/definitions';
import type { Catalog } from '../node/definition';
import { quote, readParam } from '../node/params';
import type { Port } from '../node/ports';
import type { Bundle } from '../patch/bundle';
import { setParam } from '../patch/edits';
import { Refusal } from '../patch/refusal';
import { nodeOf } from '../patch/schema';
import { openFile } from './files';

export interface ParamOverride {
  node: string;
  param: string;
  value: string;
}

/** Adds a file to a patch's media for this run, under a name that no hash can have. */
export async function addTemporaryAsset({ patch, assets }: Bundle, path: string): Promise<string> {
  const key = `file-${assets.size}`;
  const type = /\.svg$/i.test(path) ? 'image/svg+xml' : '';
  assets.set(key, await openFile(path, type));
  patch.assets = { ...patch.assets, [key]: { name: basename(path), type } };
  return key;
}

export async function applyOverride(
  bundle: Bundle,
  path: string,
  { node: id, param, value }: ParamOverride,
  catalog: Catalog,
): Promise<void> {
  const refusal = (cause: string): Refusal => new Refusal(`${path}: --set ${id}.${param}: ${cause}.`);
  const node = nodeOf(bundle.patch, id);
  if (!node) throw refusal(`the patch has no node ${quote(id)}`);
  const inputs = definitionOf(bundle.patch, catalog, id)?.inputs ?? {};
  const port = Object.hasOwn(inputs, param) ? inputs[param] : undefined;
  if (!port) throw refusal(`there is no such parameter. Those of ${node.type} are ${Object.keys(inputs).join(', ')}`);
  if (node.inputs?.[param] && node.depths?.[param] === undefined)
    throw refusal(`a wire from ${node.inputs[param]} sets it`);
  const stored = port.kind === 'asset' ? await addTemporaryAsset(bundle, value) : parseValue(port, value);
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
