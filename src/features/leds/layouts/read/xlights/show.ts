// An xLights show or exported model: every chosen model at its place, in the order of their channels.
import { vec3 } from 'gl-matrix';
import { append } from '../../../../../core/collections';
import { listed } from '../../../../../core/files/kind';
import { naturalOrder } from '../../../../../core/files/open';
import type { Vector } from '../../../../../core/node/values';
import { Refusal } from '../../../../../core/patch/refusal';
import { quoted } from '../../../cells';
import { boxOf } from '../axes';
import { decimal, checkSlots, type Led, type LayoutReading, type ShowModel } from '../file';
import type { LayoutOptions } from '../options';
import { channelResolver, offsetsOf } from './channels';
import { custom, readCustomModel } from './custom';
import { meanOf } from './geometry';
import { cube, sphere, tree, matrix } from './grids';
import { candyCanes, multiPoint, icicles, polyLine, singleLine, arches } from './lines';
import { XlightsModel } from './model';
import { windowFrame, circle, wreath, star, spinner } from './outlines';
import { parseXml, findElements } from './xml';

const MOST_MODELS = 4000;

const SHAPES = new Map(
  Object.entries({
    Arches: arches,
    'Candy Canes': candyCanes,
    Circle: circle,
    Cube: cube,
    Custom: custom,
    Icicles: icicles,
    Matrix: matrix,
    MultiPoint: multiPoint,
    'Poly Line': polyLine,
    'Single Line': singleLine,
    Sphere: sphere,
    Spinner: spinner,
    Star: star,
    Tree: tree,
    'Window Frame': windowFrame,
    Wreath: wreath,
  }),
);

interface PlacedModel {
  model: XlightsModel;
  /** The places of its LEDs in the world, in runs that each have one start channel. */
  runs: { start: string; places: (Vector | undefined)[] }[];
  size: Vector;
}

export function readXlights(text: string, name: string, options: LayoutOptions): LayoutReading {
  const elements = parseXml(text, name);
  const found = findElements(elements, /model$|^dmx/);
  if (found.length === 0)
    throw new Refusal(
      `${name} is XML, but not an xLights model or show. A show keeps its models in xlights_rgbeffects.xml.`,
    );
  if (found.length > MOST_MODELS)
    throw new Refusal(`${name} has more than the limit of ${MOST_MODELS.toLocaleString('en')} models.`);
  const models = found.map((element) => new XlightsModel(element, name));
  const [only, other] = options.reading === 'legacy' ? models.filter(({ kind }) => kind === 'Custom') : models;
  const isShow = findElements(elements, /^xrgb$/).length > 0;
  if (only?.kind === 'Custom' && !other && (options.reading === 'legacy' || !isShow))
    return readCustomModel(only, name);
  // The parser forgives a missing end, and a show that is cut short would lose models without a word.
  if (isShow && !/<\/xrgb\s*>/.test(text))
    throw new Refusal(`${name} is cut short: it ends in the middle of the show.`);

  let total = 0;
  const placed = models.map((model) => {
    const result = place(model);
    checkSlots((total += slotsOf(result)), name);
    return result;
  });
  return joinModels(placed, chooseModels(placed, options.models ?? '', name), offsetsOf(elements));
}

function slotsOf({ runs }: PlacedModel): number {
  return runs.reduce((sum, { places }) => sum + places.length, 0);
}

/** Drops the last digits, so that a light at 30 is not listed at 29.999999999999996. */
function rounded([x = 0, y = 0, z = 0]: Iterable<number>): Vector {
  const round = (value: number): number => Math.round(value * 1e9) / 1e9 + 0;
  return [round(x), round(y), round(z)];
}

/** A string that lights as one becomes one LED, in its middle. */
function place(model: XlightsModel): PlacedModel {
  const shape = SHAPES.get(model.kind)?.(model);
  const positions = shape?.lights.flatMap((position) => (position ? { position } : [])) ?? [];
  if (!shape || positions.length === 0) return { model, runs: [], size: [0, 0, 0] };
  const { lights, rotation, strings } = shape;
  const origin = model.vector('WorldPos', 0);
  const inWorld = (light: Vector | undefined): Vector | undefined =>
    light && rounded(vec3.add([0, 0, 0], vec3.transformQuat([0, 0, 0], light, rotation), origin));
  const length = Math.ceil(lights.length / strings);
  const byString = model.times(strings, (string) => {
    const own = lights.slice(string * length, (string + 1) * length);
    return (model.hasPixels || model.text('StringType') === 'Node Single Color' ? own : [meanOf(own)]).map(inWorld);
  });
  const runs =
    model.flag('Advanced') && byString.every((_, string) => model.text(`String${string + 1}`))
      ? byString.map((places, string) => ({ start: model.text(`String${string + 1}`), places }))
      : [{ start: model.text('StartChannel', '1'), places: byString.flat() }];
  return { model, runs, size: boxOf(positions).size };
}

/** Without a choice, a show gives its pixel models, and a file of one model gives that. */
function chooseModels(placed: readonly PlacedModel[], choice: string, name: string): Set<PlacedModel> {
  const lines = new Set(
    choice
      .split(/[\r\n]+/)
      .map((line) => line.trim().toLowerCase())
      .filter(Boolean),
  );
  const names = new Set(placed.map(({ model }) => model.name.toLowerCase()));
  const unknown = [...lines].find((line) => !names.has(line) && !names.has(line.replace(/^-\s*/, '')));
  if (unknown)
    throw new Refusal(
      `${name} has no model called ${quoted(unknown)}. It has ${listed(placed.map(({ model }) => model.name))}.`,
    );
  const wanted = new Set([...lines].filter((line) => names.has(line)));
  const unwanted = new Set([...lines].flatMap((line) => (wanted.has(line) ? [] : line.replace(/^-\s*/, ''))));
  const chosen = placed.filter(({ model, runs }) => {
    const own = model.name.toLowerCase();
    return (
      runs.length > 0 &&
      !unwanted.has(own) &&
      (wanted.size > 0 ? wanted.has(own) : model.hasPixels || placed.length === 1)
    );
  });
  if (chosen.length > 0) return new Set(chosen);
  const kinds = placed.map(({ model }) => `${model.name} (${model.displayAs})`);
  throw new Refusal(
    lines.size > 0
      ? `None of the pixels of ${name} are chosen.`
      : `${name} has no model with pixels, only ${listed(kinds)}.`,
  );
}

function joinModels(
  placed: readonly PlacedModel[],
  chosen: ReadonlySet<PlacedModel>,
  offsets: ReadonlyMap<string, number>,
): LayoutReading {
  const channelsOf = (each: PlacedModel): number =>
    slotsOf(each) * each.model.channelsPerNode || decimal(each.model.text('DmxChannelCount NumChannels parm1')) || 1;
  const resolve = channelResolver(new Map(placed.map((each) => [each.model, channelsOf(each)])), offsets);
  const runs = [...chosen]
    .flatMap(({ model, runs: own }) => own.map(({ start, places }) => ({ model, places, ...resolve(start) })))
    .toSorted((a, b) => naturalOrder(a.base, b.base) || a.channel - b.channel);

  const leds: Led[] = [];
  const firsts = new Map<XlightsModel, number>();
  const overlapping = new Set<string>();
  let hasUnusedChannels = false;
  let index = 0;
  let end = { base: runs[0]?.base, channel: 1 };
  for (const { model, places, base, channel } of runs) {
    if (base === end.base && channel < end.channel) overlapping.add(model.name);
    hasUnusedChannels ||= base === end.base && channel > end.channel;
    end = {
      base,
      channel: Math.max(channel + places.length * model.channelsPerNode, base === end.base ? end.channel : 0),
    };
    if (!firsts.has(model)) firsts.set(model, index);
    for (const position of places) {
      if (position) leds.push({ index, position });
      index++;
    }
  }

  const models = placed.map(({ model, runs: own, size }): ShowModel => {
    const { base, channel } = resolve(own[0]?.start ?? model.text('StartChannel', '1'));
    const count = own.reduce((sum, { places }) => sum + places.filter(Boolean).length, 0);
    const hasPixels = model.hasPixels && count > 0;
    return {
      name: model.name,
      kind: model.displayAs,
      hasPixels,
      count,
      first: firsts.get(model),
      channel: base ? undefined : channel,
      size,
    };
  });
  const notes = [
    new Set(runs.map(({ base }) => base)).size > 1 &&
      'Its controllers and universes were put in the order of their names. For the true order, give xlights_networks.xml with it.',
    ...leftOutNotes(models),
    overlapping.size > 0 &&
      `These share channels with an earlier model, and were put after it: ${listed([...overlapping])}.`,
    hasUnusedChannels && 'Channels that no chosen model uses were closed up.',
  ];
  return { format: 'xlights', leds, up: 'y', models, notes: notes.filter((note) => note !== false) };
}

function leftOutNotes(models: readonly ShowModel[]): string[] {
  const byReason = new Map<string, string[]>();
  for (const { name, count, hasPixels, first } of models) {
    const reason = hasPixels
      ? 'as they are not chosen'
      : count > 0
        ? 'as each of their strings lights as one'
        : 'as they hold no pixels';
    if (first === undefined) append(byReason, reason, name);
  }
  return [...byReason].map(([reason, names]) => `Left out, ${reason}: ${listed(names)}.`);
}
