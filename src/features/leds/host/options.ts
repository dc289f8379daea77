// `--layout` and `--send`, which replace those of a patch's LED output.
import { catalog } from '../../../apps/catalog';
import { checkParams } from '../../../core/compile/check';
import { flatten } from '../../../core/compile/flatten';
import { destinationOf, streamTo } from '../destination';
import { checkSize, readLayout } from '../layouts/read';
import { wire } from '../wiring';
import type { Definition } from '../../../core/node/definition';
import type { LedSettings } from '../../../core/node/devices';
import { NO_LEDS } from '../../../core/node/values';
import type { Bundle } from '../../../core/patch/bundle';
import { addNode, connect, setParam } from '../../../core/patch/edits';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { scopeOf, type Patch, type PatchNode } from '../../../core/patch/schema';
import { assetNodeFor } from '../../../core/node/wiring';
import { lend, withRole } from '../../../core/host/settings';

/** An option may begin with `id=`, and must where there are several outputs. */
function outputFor(patch: Patch, path: string, flag: string, option: string): [id: string, value: string] {
  const outputs = withRole(patch, 'leds');
  const named = outputs.find((id) => option.startsWith(`${id}=`));
  if (named) return [named, option.slice(named.length + 1)];
  if (outputs.length === 1) return [outputs[0] as string, option];
  throw new Refusal(
    `${path} has several LED outputs. Say which with ${flag} ID=…, where ID is one of ${outputs.join(', ')}.`,
  );
}

export async function replaceLayout(bundle: Bundle, path: string, option: string): Promise<void> {
  const [id, file] = outputFor(bundle.patch, path, '--layout', option);
  const key = await lend(bundle, file);
  const content = bundle.assets.get(key) as Blob;
  checkSize(content.size, file);
  readLayout(new Uint8Array(await content.arrayBuffer()), file);
  const { type, param } = assetNodeFor(catalog, 'layout');
  connect(bundle.patch, `${addNode(bundle.patch, { type, params: { [param]: key } }, scopeOf(id))}.out`, id, 'layout');
}

/** Returns the output and the destination, which naming it has armed. */
export function aim(patch: Patch, path: string, option: string): [id: string, destination: string] {
  const [id, url] = outputFor(patch, path, '--send', option);
  const [, protocol, address] = /^(ddp|artnet|sacn|opc|wled):\/\/([^/?#]+)\/?$/i.exec(url) ?? [];
  if (!protocol || !address)
    throw new Refusal(
      `--send ${url}: write ddp://, artnet://, sacn://, opc:// or wled://, then a host, and :port if it is not the usual one.`,
    );
  setParam(patch, id, 'protocol', protocol.toLowerCase());
  setParam(patch, id, 'address', address);
  return [id, destinationOf(streamTo(address, settingsOf(patch, id)))];
}

/** Refuses an output that could never send, or never to where `--send` says. */
export function requireWiring(patch: Patch, path: string, id: string, destination: string | undefined): void {
  let streams;
  try {
    ({ streams } = wire(settingsOf(patch, id), NO_LEDS));
  } catch (error) {
    throw new Refusal(`${path}: ${id}: ${messageOf(error)}`);
  }
  if (destination && !streams.some((stream) => destinationOf(stream) === destination)) {
    throw new Refusal(
      `${path}: ${id}: every strip names its own address, so nothing would go to ${destination}. Use --arm.`,
    );
  }
}

function settingsOf(patch: Patch, id: string): LedSettings {
  const node = flatten(patch, catalog).nodes[id] as PatchNode;
  return checkParams(id, node, catalog.get(node.type) as Definition, () => {}) as unknown as LedSettings;
}
