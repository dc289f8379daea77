// `--layout` and `--send`, which replace the layout and the destination of a patch's LED output.
import { checkParams } from '../../../core/compile/check';
import { flatten, activeNodes } from '../../../core/compile/flatten';
import { setFiles } from '../../../core/files/add';
import type { FileKind } from '../../../core/files/kind';
import { openPath, addTemporaryAssets } from '../../../core/host/open-path';
import type { Definition, Catalog } from '../../../core/node/definition';
import { NO_LEDS } from '../../../core/node/values';
import type { Bundle } from '../../../core/patch/bundle';
import { addNode, connect, setParam } from '../../../core/patch/edits';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { scopeOf, type Patch, type PatchNode } from '../../../core/patch/schema';
import { destinationOf, streamTo } from '../destination';
import { isLedOutput, type LedSettings } from '../devices';
import { readChannels } from '../lamps/channels';
import { type LampSettings, Lamps } from '../lamps/lamps';
import { rigOf } from '../lamps/rig';
import { buildWiring } from '../wiring';

export interface LedOptions {
  layout?: string[];
  layoutAs?: string;
  send?: string[];
  arm?: boolean;
}

/** Changes the patch as the options say. Returns the destinations that are armed, by node. */
export async function applyLedOptions(
  bundle: Bundle,
  path: string,
  { layout = [], layoutAs, send = [], arm }: LedOptions,
  catalog: Catalog,
  kinds: readonly FileKind[],
): Promise<'all' | Record<string, string>> {
  const { patch } = bundle;
  for (const option of layout) {
    const [id, file] = outputFor(patch, path, '--layout', option, catalog);
    const opened = await openPath(file, { kinds, wanted: ['layout'], answer: { id: layoutAs, flag: '--layout-as ' } });
    const added = addNode(patch, opened.node, scopeOf(id));
    setFiles(patch, added, opened, addTemporaryAssets(bundle, opened));
    connect(patch, `${added}.out`, id, 'layout');
  }
  const destinations = send.map((option) => applySend(patch, path, option, catalog));
  const named = Object.fromEntries(destinations);
  if (destinations.length > Object.keys(named).length)
    throw new Refusal(
      '--send is given twice for one output. For a second controller, use "to" in its strips, and --arm.',
    );
  for (const id of activeNodes(patch, catalog, isLedOutput)) requireWiring(patch, path, id, named[id], catalog);
  return arm ? 'all' : named;
}

/** The outputs that are about to send to LEDs, with nothing to limit their current. */
export function unlimitedOutputs(patch: Patch, armed: 'all' | Record<string, string>, catalog: Catalog): string[] {
  const { nodes } = flatten(patch, catalog);
  return activeNodes(patch, catalog, isLedOutput).filter((id) => {
    const settings = settingsOf(patch, id, catalog);
    if (settings.supply !== 0 || nodes[id]?.inputs?.supply) return false;
    if (armed !== 'all') return id in armed;
    return buildWiring(settings, NO_LEDS).streams.some(({ host }) => host);
  });
}

/** Splits an option into the output's id and the value. The prefix `id=` is needed only with several outputs. */
function outputFor(
  patch: Patch,
  path: string,
  flag: string,
  option: string,
  catalog: Catalog,
): [id: string, value: string] {
  const outputs = activeNodes(patch, catalog, isLedOutput);
  const named = outputs.find((id) => option.startsWith(`${id}=`));
  if (named) return [named, option.slice(named.length + 1)];
  if (outputs.length === 1) return [outputs[0] as string, option];
  throw new Refusal(
    `${path} has several LED outputs. Say which with ${flag} ID=…, where ID is one of ${outputs.join(', ')}.`,
  );
}

/** Sets an output's protocol and address from one `--send`. Returns its id and the destination to arm. */
function applySend(patch: Patch, path: string, option: string, catalog: Catalog): [id: string, destination: string] {
  const [id, url] = outputFor(patch, path, '--send', option, catalog);
  const [, protocol, address] = /^(ddp|artnet|sacn|opc|wled):\/\/([^/?#]+)\/?$/i.exec(url) ?? [];
  if (!protocol || !address)
    throw new Refusal(
      `--send ${url}: write ddp://, artnet://, sacn://, opc:// or wled://, then a host, and :port if it is not the usual one.`,
    );
  if ('channels' in settingsOf(patch, id, catalog) && !/^(artnet|sacn)$/i.test(protocol))
    throw new Refusal(`--send ${url}: ${id} is lamps, which take artnet:// or sacn://.`);
  setParam(patch, id, 'protocol', protocol.toLowerCase());
  setParam(patch, id, 'address', address);
  return [id, destinationOf(streamTo(address, settingsOf(patch, id, catalog)))];
}

/** Refuses an output that could never send, or never to where `--send` says. */
function requireWiring(
  patch: Patch,
  path: string,
  id: string,
  destination: string | undefined,
  catalog: Catalog,
): void {
  const settings = settingsOf(patch, id, catalog);
  let streams;
  try {
    const rig = 'channels' in settings && rigOf(readChannels(String(settings.channels)));
    ({ streams } = rig ? new Lamps(rig).wiringFor(settings as LampSettings) : buildWiring(settings, NO_LEDS));
  } catch (error) {
    throw new Refusal(`${path}: ${id}: ${messageOf(error)}`);
  }
  if (destination && !streams.some((stream) => destinationOf(stream) === destination)) {
    throw new Refusal(
      `${path}: ${id}: every strip names its own address, so nothing would go to ${destination}. Use --arm.`,
    );
  }
}

function settingsOf(patch: Patch, id: string, catalog: Catalog): LedSettings {
  const node = flatten(patch, catalog).nodes[id] as PatchNode;
  return checkParams(id, node, catalog.get(node.type) as Definition, () => {}) as unknown as LedSettings;
}
