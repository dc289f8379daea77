// Puts what a file became into a patch.
import type { AssetPort } from '../node/ports';
import { connect, setParam, setAsset } from '../patch/edits';
import { nodeOf, type Patch } from '../patch/schema';
import { stemOf, type FileNode, type NewAsset } from './kind';

/** The key under which the patch is to know each asset, by the input that takes it. */
export type AssetKeys = Readonly<Record<string, string>>;

/** Gives a node its files, with the parameters that say how to read them. */
export function setFiles(patch: Patch, id: string, { assets = {} }: Pick<FileNode, 'assets'>, keys: AssetKeys): void {
  for (const [param, { name, type, path, size }] of Object.entries(assets))
    setAsset(patch, id, param, keys[param] as string, { name, type, ...(path !== undefined && { path, size }) });
}

/** Replaces the file in one input of a node. How the old file was read does not apply to the new one. */
export function replaceFile(
  patch: Patch,
  id: string,
  param: string,
  port: AssetPort,
  opened: FileNode,
  key: string,
): void {
  const node = nodeOf(patch, id);
  const oldName = patch.assets?.[String(node?.params?.[param])]?.name;
  // A label that only names the old file would now mislead.
  if (node && oldName && node.label === stemOf(oldName) && opened.node.label) node.label = opened.node.label;
  for (const name of port.settings) setParam(patch, id, name, opened.node.params?.[name]);
  setFiles(patch, id, { assets: { [param]: opened.assets?.file as NewAsset } }, { [param]: key });
}

/** Adds the nodes that feed a file's node. `add` adds the nth of them, and returns its id. */
export function addSources(
  patch: Patch,
  id: string,
  { sources = {} }: FileNode,
  add: (type: string, index: number) => string,
): void {
  const ids = new Map<string, string>();
  for (const [input, { type, output }] of Object.entries(sources)) {
    if (!ids.has(type)) ids.set(type, add(type, ids.size));
    connect(patch, `${ids.get(type)}.${output}`, id, input);
  }
}
