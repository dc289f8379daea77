// The Open Fixture Library's JSON.
import * as v from 'valibot';
import { baseName, folderOf } from '../../../../core/files/kind';
import { quote } from '../../../../core/node/params';
import { type Vector, clamp } from '../../../../core/node/values';
import { Refusal } from '../../../../core/patch/refusal';
import type { Pair } from '../../../../core/patch/schema';
import { type Channel, isEmitter, type Role } from '../channels';
import { withCapabilities, type Capability, type Profile, colourNamed } from './profile';

const text = v.optional(v.string());
const texts = v.optional(v.array(v.string()));
const capabilitySchema = v.object({
  type: v.string(),
  dmxRange: v.optional(v.tuple([v.number(), v.number()])),
  comment: text,
  color: text,
  colors: texts,
  shutterEffect: text,
  effectName: text,
  angleStart: text,
  angleEnd: text,
  brightness: text,
  brightnessStart: text,
  brightnessEnd: text,
  openPercent: text,
  openPercentStart: text,
  openPercentEnd: text,
  wheel: v.optional(v.union([v.string(), v.array(v.string())])),
  slotNumber: v.optional(v.number()),
  switchChannels: v.optional(v.record(v.string(), v.nullable(v.string()))),
});
const channelSchema = v.object({
  name: text,
  fineChannelAliases: texts,
  dmxValueResolution: text,
  defaultValue: v.optional(v.union([v.number(), v.string()])),
  capability: v.optional(capabilitySchema),
  capabilities: v.optional(v.array(capabilitySchema)),
});
const insertSchema = v.object({
  repeatFor: v.union([v.string(), v.array(v.string())]),
  channelOrder: v.string(),
  templateChannels: v.array(v.nullable(v.string())),
});
const schema = v.object({
  name: v.string(),
  manufacturerKey: text,
  availableChannels: v.optional(v.record(v.string(), channelSchema), {}),
  templateChannels: v.optional(v.record(v.string(), channelSchema), {}),
  wheels: v.optional(
    v.record(v.string(), v.object({ slots: v.array(v.object({ type: v.string(), name: text, colors: texts })) })),
    {},
  ),
  matrix: v.optional(
    v.object({
      pixelCount: v.optional(v.tuple([v.number(), v.number(), v.number()])),
      pixelKeys: v.optional(v.array(v.array(v.array(v.nullable(v.string()))))),
      pixelGroups: v.optional(v.record(v.string(), v.unknown()), {}),
    }),
  ),
  modes: v.array(v.object({ name: v.string(), channels: v.array(v.union([v.null(), v.string(), insertSchema])) })),
});

type Fixture = v.InferOutput<typeof schema>;
type OflChannel = v.InferOutput<typeof channelSchema>;
type OflCapability = v.InferOutput<typeof capabilitySchema>;

interface Pixel {
  key: string;
  /** From 1, with rows from the top. */
  at: Vector;
}

const VARIABLE = '$pixelKey';
const MOST_PIXELS = 4096;
const ROLES: Record<string, Role> = {
  Pan: 'pan',
  Tilt: 'tilt',
  Intensity: 'dimmer',
  ShutterStrobe: 'shutter',
  Zoom: 'zoom',
  BeamAngle: 'zoom',
  Fog: 'fog',
  FogOutput: 'fog',
};

function pixelsOf({ matrix }: Fixture, path: string): Pixel[] {
  if (matrix?.pixelKeys)
    return matrix.pixelKeys.flatMap((rows, z) =>
      rows.flatMap((keys, y) =>
        keys.flatMap((key, x): Pixel[] => (key === null ? [] : [{ key, at: [x + 1, y + 1, z + 1] }])),
      ),
    );
  const counts = matrix?.pixelCount ?? [0, 0, 0];
  const [columns, rows, layers] = counts;
  if (!(Math.abs(columns * rows * layers) <= MOST_PIXELS))
    throw new Refusal(`${path} has more than ${MOST_PIXELS} pixels.`);
  return Array.from({ length: columns * rows * layers }, (_, index) => {
    const at = [
      (index % columns) + 1,
      (Math.floor(index / columns) % rows) + 1,
      Math.floor(index / columns / rows) + 1,
    ] as const;
    const used = at.filter((__, axis) => (counts[axis] as number) > 1);
    return { key: used.length > 1 ? `(${used.join(', ')})` : String(used[0] ?? 1), at };
  });
}

function keysFor(repeatFor: string | string[], pixels: readonly Pixel[], groups: readonly string[]): readonly string[] {
  if (Array.isArray(repeatFor)) return repeatFor;
  if (repeatFor === 'eachPixelGroup') return groups;
  const axes = Array.from(repeatFor.slice(-3), (letter) => 'XYZ'.indexOf(letter)).toReversed();
  const compare = (a: Pixel, b: Pixel): number =>
    repeatFor === 'eachPixelABC'
      ? a.key.localeCompare(b.key, 'en', { numeric: true })
      : axes.reduce((order, axis) => order || (a.at[axis] as number) - (b.at[axis] as number), 0);
  return pixels.toSorted(compare).map(({ key }) => key);
}

function capabilityOf(own: OflCapability, key: string, { wheels }: Fixture, scale: number): Capability {
  const {
    type,
    dmxRange: [from, to] = [0, 256 * scale - 1],
    shutterEffect,
    brightness,
    brightnessStart,
    brightnessEnd,
  } = own;
  const slots = wheels[String(own.wheel ?? key)]?.slots;
  const slot =
    type === 'WheelSlot' && Number.isInteger(own.slotNumber)
      ? slots?.at(((own.slotNumber ?? 1) - 1) % slots.length)
      : undefined;
  const [colour, second] = (type === 'ColorPreset' ? own.colors : slot?.colors) ?? [];
  const words = own.comment ?? own.effectName ?? slot?.name ?? '';
  const isOff = (level = ''): boolean => /^(off|dark|closed|0\D*)$/.test(level);
  const kindOf = (): Capability['kind'] => {
    if (type === 'ShutterStrobe')
      return shutterEffect === 'Open' ? 'open' : shutterEffect === 'Closed' ? 'closed' : 'strobe';
    if (type === 'Intensity' || type === 'ColorIntensity')
      return brightness
        ? isOff(brightness)
          ? 'closed'
          : 'open'
        : isOff(brightnessEnd) && !isOff(brightnessStart)
          ? 'fades'
          : 'dims';
    if (slot?.type === 'Closed' || (colour === '#000000' && !second) || isOff(own.openPercent)) return 'closed';
    return slot?.type === 'Open' ? 'open' : type === 'NoFunction' && !words ? 'idle' : undefined;
  };
  const plain = second
    ? undefined
    : (colour ??
      (slot?.type === 'Open'
        ? '#ffffff'
        : type === 'ColorPreset' || slot?.type === 'Color'
          ? colourNamed(words)
          : undefined));
  return {
    from: Math.floor(from / scale),
    to: Math.floor(to / scale),
    kind: kindOf(),
    text: words,
    colour: /^#[\da-f]{6}$/i.test(plain ?? '') ? plain : undefined,
  };
}

function channelOf(
  key: string,
  own: OflChannel,
  fixture: Fixture,
): { channel: Channel; switches: Record<string, string | null> } {
  const given = own.capabilities ?? (own.capability ? [own.capability] : []);
  const scale =
    256 **
    (own.dmxValueResolution ? Number.parseInt(own.dmxValueResolution) / 8 - 1 : (own.fineChannelAliases?.length ?? 0));
  const capabilities = given.map((each) => capabilityOf(each, key, fixture, scale));
  const name = own.name ?? key;
  const working = given.filter(({ type }) => type !== 'NoFunction');
  const main =
    working.find(({ type }) => type === 'ColorIntensity') ?? working.find(({ type }) => Object.hasOwn(ROLES, type));
  const isWheel = capabilities.filter(({ colour }) => colour && colour !== '#ffffff').length > 1;
  const colour = main?.color?.replace(/^(\w+) ?/, (_, word: string) => word.toLowerCase()) as Role | undefined;
  const named = /\b(hue|saturation)\b/i.exec(given.length === 1 ? name : '')?.[1]?.toLowerCase() as Role | undefined;
  const role: Role =
    working.length === 0
      ? 'unused'
      : colour && (isEmitter(colour) || colour === 'uv')
        ? colour
        : isWheel
          ? 'wheel'
          : (ROLES[main?.type ?? ''] ?? named ?? 'other');
  const [start = NaN, end = NaN] = [main?.angleStart, main?.angleEnd].map((angle) =>
    angle?.endsWith('deg') ? Number.parseFloat(angle) : NaN,
  );
  const degrees = role === 'pan' || role === 'tilt' ? Math.abs(end - start) || undefined : undefined;
  const { defaultValue: stated = 0 } = own;
  // An iris that closes towards 0 would leave no light.
  const iris = given.findIndex(
    ({ openPercentStart = '', openPercentEnd = '' }) =>
      /^(open|100%)$/.test(openPercentEnd) && !/^(open|100%)$/.test(openPercentStart),
  );
  const usual = typeof stated === 'string' ? Math.round(2.55 * Number.parseFloat(stated)) : Math.floor(stated / scale);
  const isIrisShut =
    iris >= 0 &&
    usual <= (capabilities[iris]?.to ?? 0) &&
    !given.some(
      (each, at) => /^(open|100%)$/.test(each.openPercent ?? '') && (capabilities[at]?.to ?? -1) >= usual && at < iris,
    );
  const channel = withCapabilities(
    { role, name, degrees },
    capabilities,
    clamp((isIrisShut ? capabilities[iris]?.to : usual) || 0, 0, 255),
  );
  const sent = channel.at ?? channel.range?.[1] ?? usual;
  return {
    channel,
    switches:
      (given[capabilities.findIndex(({ from, to }) => from <= sent && sent <= to)] ?? given[0])?.switchChannels ?? {},
  };
}

export function readOfl(data: unknown, path: string): Profile {
  const { redirectTo } = (data ?? {}) as { redirectTo?: unknown };
  if (redirectTo) throw new Refusal(`${path} only says that the lamp is now ${quote(redirectTo)}. Use that profile.`);
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (!result.success)
    throw new Refusal(`${path} is not a whole fixture profile: ${v.getDotPath(result.issues[0])} is missing or wrong.`);
  const fixture = result.output;
  const pixels = pixelsOf(fixture, path);
  const groups = Object.entries(fixture.matrix?.pixelGroups ?? {});
  const rows = Math.max(1, ...pixels.map(({ at }) => at[1]));
  const cells = new Map(pixels.map(({ key, at: [x, y, z] }): [string, Pair] => [key, [x, y + rows * (z - 1)]]));
  // Groups stand in a row, in their order.
  for (const [at, [key, members]] of groups.entries()) if (members !== 'all') cells.set(key, [at + 1, 1]);

  /** Finds a key among the plain channels, the templates for each pixel, their fine bytes, and switched aliases. */
  const known = new Map<string, Channel>();
  const aliases = new Map<string, string | null>();
  const define = (template: string, own: OflChannel, pixel: string, read: ReturnType<typeof channelOf>): void => {
    const filled = (key: string): string => key.replaceAll(VARIABLE, pixel);
    const key = filled(template);
    const channel = {
      ...read.channel,
      name: filled(read.channel.name),
      cell: pixel ? cells.get(pixel) : known.get(key)?.cell,
    };
    known.set(key, channel);
    for (const [byte, alias] of (own.fineChannelAliases ?? []).entries())
      known.set(
        filled(alias),
        byte > 0
          ? { role: 'unused', name: filled(alias) }
          : { role: channel.role, name: filled(alias), cell: channel.cell, fine: true },
      );
    for (const [alias, target] of Object.entries(read.switches)) aliases.set(filled(alias), target && filled(target));
  };
  const pixelKeys = [...pixels.map(({ key }) => key), ...groups.map(([key]) => key)];
  if (pixelKeys.length * Object.keys(fixture.templateChannels).length > 50 * MOST_PIXELS)
    throw new Refusal(`${path} defines too many channels.`);
  for (const [key, own] of Object.entries(fixture.templateChannels)) {
    const read = channelOf(key, own, fixture);
    for (const pixel of pixelKeys) define(key, own, pixel, read);
  }
  for (const [key, own] of Object.entries(fixture.availableChannels))
    define(key, own, '', channelOf(key, own, fixture));

  const modes = fixture.modes.map(({ name, channels: entries }) => {
    const keys = entries.flatMap((entry) => {
      if (entry === null || typeof entry === 'string') return [entry];
      const each = keysFor(
        entry.repeatFor,
        pixels,
        groups.map(([key]) => key),
      );
      if (each.length * entry.templateChannels.length > 8 * MOST_PIXELS)
        throw new Refusal(`${path}: the mode ${quote(name)} has too many channels.`);
      const fill = (template: string | null, pixel: string): string | null =>
        template?.replaceAll(VARIABLE, pixel) ?? null;
      return entry.channelOrder === 'perChannel'
        ? entry.templateChannels.flatMap((template) => each.map((pixel) => fill(template, pixel)))
        : each.flatMap((pixel) => entry.templateChannels.map((template) => fill(template, pixel)));
    });
    const channels = keys.map((key): Channel => {
      const target = key !== null && aliases.has(key) ? aliases.get(key) : key;
      const channel = typeof target === 'string' ? known.get(target) : { role: 'unused' as const, name: 'Unused' };
      if (!channel)
        throw new Refusal(`${path}: the mode ${quote(name)} has a channel ${quote(key)}, which is not defined.`);
      return key !== null && aliases.has(key) ? { ...channel, name: key } : channel;
    });
    return { name, channels };
  });
  // The library keeps each maker's profiles in a folder, and only its downloads name the maker inside.
  return {
    maker: fixture.manufacturerKey ?? baseName(folderOf(path.replaceAll('\\', '/')).slice(0, -1)),
    name: fixture.name,
    modes,
  };
}
