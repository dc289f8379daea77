// The addresses of a patch, and what a message does at each.
import { parseNumber, quote } from '../../core/node/params';
import type { ControlApi, Knob } from '../../core/show/control-api';
import { TEMPO_ACTIONS } from '../../core/show/tempo-knobs';
import type { CuePlayer } from '../cues';
import { inOrder } from '../cues/sections';
import { numbersOf, valueOf, type Args, type Message } from './message';
import { addressMatcher, isPattern, matcher } from './pattern';

/** What OSC's addresses can reach. */
export type OscTargets = Pick<ControlApi, 'patch' | 'knob' | 'setParam' | 'names'> &
  Pick<CuePlayer, 'surfaces' | 'glide'>;

export function targetsOf(show: ControlApi, cues: CuePlayer): OscTargets {
  return {
    get patch() {
      return show.patch;
    },
    knob: show.knob.bind(show),
    setParam: show.setParam.bind(show),
    names: show.names.bind(show),
    surfaces: cues.surfaces.bind(cues),
    glide: cues.glide.bind(cues),
  };
}

/** What an address does: a "method", in OSC's terms. Returns what is wrong with the arguments, if anything. */
type Method = (args: Args) => string | undefined;
type Match = [address: string, method: Method];

const PARTS = ['x', 'y', 'z', 'r', 'g', 'b', 'a', 'hue'];
const ACTIONS = {
  '/cue/go': '/go',
  '/cue/back': '/back',
  '/tempo': '/bpm',
  '/tempo/tap': '/tap',
  ...Object.fromEntries(Object.keys(TEMPO_ACTIONS).map((target) => [`/tempo${target}`, target])),
  '/timeline/play': '/timeline/play',
  '/timeline/rewind': '/timeline/rewind',
  '/timeline/position': '/timeline/position',
  '/master': '/master',
  '/blackout': '/blackout',
  '/freeze': '/freeze',
};

/** Applies a message wherever its address matches. Returns a fault, unless at least one match accepted it. */
export function route(controls: OscTargets, { address, args }: Message): string | undefined {
  // A node may be called "tempo". If a node and the show share an address the show wins, so nothing fires twice.
  const methods = new Map([...nodeMethods(controls, address), ...showMethods(controls, address)]);
  if (methods.size === 0) return explainNoMatch(controls, address);
  const faults = [...methods.values()].map((method) => method(args));
  return faults.every(Boolean) ? faults[0] : undefined;
}

/** The id of a node inside a subpatch holds slashes, and so takes up several parts of an address. */
function nodeMethods(controls: OscTargets, address: string): Match[] {
  const matchers = address.split('/').slice(1).map(matcher);
  // A number as the part launches that slot or column of a deck.
  const parts = [...PARTS, ...(/(?<=\/)\d+$/.exec(address) ?? [])];
  return controls.names().flatMap((node) => {
    const path = node.split('/');
    const [isParam, isPart, ...more] = matchers.slice(path.length);
    if (!isParam || more.length > 0 || !path.every((name, at) => matchers[at]?.(name))) return [];
    const params = controls.names(node).filter(isParam);
    if (isPart)
      return params.flatMap((param) =>
        parts
          .filter(isPart)
          .flatMap((part) => knobMethods(controls, `/${node}/${param}/${part}`, `${node}.${param}.${part}`)),
      );
    const found = params.map((param): Match => [
      `/${node}/${param}`,
      (args) => setWholeParam(controls, node, param, args),
    ]);
    if (isParam('cursor') && controls.surfaces().includes(node))
      found.push([`/${node}/cursor`, (args) => glide(controls, node, args)]);
    return found;
  });
}

function showMethods(controls: OscTargets, address: string): Match[] {
  const matches = addressMatcher(address);
  const found = Object.entries(ACTIONS).flatMap(([actionAddress, target]) =>
    matches(actionAddress) ? knobMethods(controls, actionAddress, target) : [],
  );
  if (matches('/cursor')) found.push(['/cursor', (args) => glide(controls, undefined, args)]);
  const [, cue] = /^\/cue\/(\d+)$/.exec(address) ?? [];
  if (cue) found.push([address, (args) => jump(controls, Number(cue), args)]);
  return [...found, ...presetMethods(controls, address)];
}

/** An address cannot hold a space or a slash, and people do not remember capitals. */
const normalise = (name: string): string => name.toLowerCase().replaceAll(/[\s_/-]+/g, '_');

function presetMethods(controls: OscTargets, address: string): Match[] {
  const [, section = '', wanted, ...more] = address.split('/');
  if (!wanted || more.length > 0 || !matcher(section)('preset')) return [];
  const presets = inOrder(controls.patch.presets).map(([id, { name }]) => ({ id, name }));
  const named =
    presets.find(({ name }) => name === wanted) ??
    presets.find(({ name }) => normalise(name) === normalise(wanted)) ??
    presets.find(({ id }) => id === wanted);
  const matches = matcher(wanted.toLowerCase());
  const chosen = named ? [named] : presets.filter(({ name }) => matches(normalise(name)));
  return chosen.flatMap(({ id }) => knobMethods(controls, `/preset/${id}`, `/preset/${id}`));
}

function knobMethods(controls: OscTargets, address: string, target: string): Match[] {
  const knob = controls.knob(target);
  return knob ? [[address, (args) => setKnob(knob, args)]] : [];
}

function setKnob(knob: Knob, args: Args): string | undefined {
  if (knob.kind === 'trigger') {
    // A button sends 1 when it is pressed and 0 when it is let go.
    if (valueOf(args) !== 0) knob.set(valueOf(args), 'OSC');
    return undefined;
  }
  const [value] = numbersOf(args.slice(0, 1));
  if (value === undefined) return `${knob.label} takes a number${args.length > 0 ? `, not ${quote(args[0])}` : ''}.`;
  knob.set(knob.kind === 'toggle' ? Number(value !== 0) : value, 'OSC');
  return undefined;
}

function setWholeParam(controls: OscTargets, node: string, param: string, args: Args): string | undefined {
  const [first] = args;
  const knob = controls.knob(`${node}.${param}`);
  if (knob && !(knob.kind === 'choice' && typeof first === 'string')) return setKnob(knob, args);
  if (first === undefined) return `/${node}/${param} needs a value.`;
  return controls.setParam(node, param, args.length === 1 ? first : args, 'OSC');
}

function glide(controls: OscTargets, node: string | undefined, args: Args): string | undefined {
  const [x, y, seconds = 0] = args.map((arg) => (typeof arg === 'string' ? (parseNumber(arg) ?? NaN) : Number(arg)));
  if (x === undefined || y === undefined || !Number.isFinite(x + y + seconds) || seconds < 0)
    return 'A cursor takes x and y, and then perhaps a number of seconds.';
  if (controls.surfaces().length === 0) return 'This patch has no metasurface or terrain.';
  if (seconds > 0) return void controls.glide(node, [x, y], seconds);
  // An XY pad's messages are one gesture, which must not take a parameter back from a fader at every message.
  for (const id of node === undefined ? controls.surfaces() : [node])
    for (const [axis, value] of Object.entries({ x, y })) controls.knob(`${id}.${axis}`)?.set(value, 'OSC');
  return undefined;
}

function jump(controls: OscTargets, cue: number, args: Args): string | undefined {
  const knob = controls.knob('/jump');
  if (!knob || cue < 1 || cue > Object.keys(controls.patch.cues ?? {}).length) return `There is no cue ${cue}.`;
  if (valueOf(args) !== 0) knob.set(cue, 'OSC');
  return undefined;
}

function explainNoMatch(controls: OscTargets, address: string): string {
  const owners = controls.names().filter((id) => `${address}/`.startsWith(`/${id}/`));
  const [node = address.split('/')[1] ?? ''] = owners.toSorted((a, b) => b.length - a.length);
  const [param, part] = address.slice(node.length + 2).split('/');
  if (isPattern(address)) return 'Nothing in this patch matches this pattern.';
  if (node === 'preset' && param) return `There is no preset ${quote(param)}.`;
  if (owners.length === 0) return `No node has the id ${quote(node)}, and no mapping has this address.`;
  const params = controls.names(node);
  if (param && params.includes(param)) return `/${node}/${param} has no part ${quote(part)}.`;
  return `${quote(node)} has ${params.join(', ') || 'no parameters'}${param ? `, but no ${quote(param)}` : ''}.`;
}
