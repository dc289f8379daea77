// A venue as a file. It may come from a stranger, or have been edited by hand.
import stringify from 'json-stringify-pretty-compact';
import * as v from 'valibot';
import type { IncomingFile } from '../../core/files/kind';
import { pinOf } from '../../core/node/corner-pin';
import { quote } from '../../core/node/params';
import { decodeText } from '../../core/patch/decode-text';
import { parseJson } from '../../core/patch/parse';
import { tooLarge } from '../../core/patch/read';
import { Refusal } from '../../core/patch/refusal';
import { PLAIN_DISPLAY, type Corners, isSameName, PLAIN_SURFACE, type Venue, PLAIN_VENUE, type Surface } from './venue';

export const VENUE_FORMAT = 'fieldwork-venue';
const VERSION = 1;

export const VENUE_LIMITS = {
  bytes: 2_000_000,
  displays: 16,
  surfaces: 64,
  screensOfDisplay: 8,
  maskCorners: 24,
  meshPoints: 17,
  nameLength: 80,
  side: 8192,
  /** How far out a corner may lie, where 1 is the display's edge. */
  place: 20,
  field: 1000,
} as const;

const between = (min: number, max: number): v.GenericSchema<number> => {
  const message = `must be a number from ${min} to ${max}`;
  return v.pipe(v.number(message), v.minValue(min, message), v.maxValue(max, message));
};
const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(between(min, max), v.integer('must be a whole number'));
const listOf = <Item>(
  item: v.GenericSchema<unknown, Item>,
  least: number,
  most = least,
): v.GenericSchema<unknown, Item[]> => {
  const message = `must be a list of ${least === most ? least : `${least} to ${most}`}`;
  return v.pipe(v.array(v.unknown(), message), v.minLength(least, message), v.maxLength(most, message), v.array(item));
};
const oneOf = (...options: string[]): v.GenericSchema<string> =>
  v.picklist(options, `must be ${options.map(quote).join(' or ')}`);
const record = <Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> =>
  v.strictObject(entries, ({ expected, received }) =>
    expected === 'never'
      ? `is not known here, where the keys are ${Object.keys(entries).join(', ')}`
      : received === 'undefined'
        ? 'is missing'
        : 'must be an object',
  );

const name = v.pipe(
  v.string('must be text'),
  v.maxLength(VENUE_LIMITS.nameLength, `is longer than ${VENUE_LIMITS.nameLength} letters`),
);
const toggle = v.boolean('must be true or false');
const share = between(0, 1);
const place = listOf(between(-VENUE_LIMITS.place, VENUE_LIMITS.place), 2);
const corners = v.pipe(
  listOf(place, 4),
  v.check(
    (all) => pinOf(...(all as unknown as Corners)) !== undefined,
    'cross, or one of them is pushed in past its neighbours',
  ),
);
const meshPoints = whole(2, VENUE_LIMITS.meshPoints);

const surface = record({
  name: v.optional(name),
  screen: v.optional(name),
  corners: v.optional(corners),
  part: v.optional(
    v.pipe(
      listOf(share, 4),
      v.check(
        ([left = 0, bottom = 0, right = 0, top = 0]) => left < right && bottom < top,
        'must be left, bottom, right and top, with room between them',
      ),
    ),
  ),
  field: v.optional(listOf(listOf(between(-VENUE_LIMITS.field, VENUE_LIMITS.field), 3), 4)),
  mesh: v.optional(
    v.pipe(
      record({ columns: meshPoints, rows: meshPoints, points: listOf(place, 4, VENUE_LIMITS.meshPoints ** 2) }),
      v.check(
        ({ columns, rows, points }) => points.length === columns * rows,
        'must have a point for each column of each row',
      ),
    ),
  ),
  mask: v.optional(listOf(place, 0, VENUE_LIMITS.maskCorners)),
  cutOut: v.optional(toggle),
  feather: v.optional(share),
  edges: v.optional(listOf(share, 4)),
  brightness: v.optional(share),
  colour: v.optional(listOf(share, 3)),
  blends: v.optional(toggle),
});

const display = record({
  name: v.optional(name),
  window: v.optional(whole(1, VENUE_LIMITS.displays)),
  size: v.optional(listOf(whole(1, VENUE_LIMITS.side), 2)),
  resolution: v.optional(oneOf('screen', 'half', 'stage')),
  gamma: v.optional(between(1, 3)),
  black: v.optional(between(0, 0.1)),
  surfaces: v.optional(
    v.pipe(
      listOf(surface, 0, VENUE_LIMITS.surfaces),
      v.check(
        (all) => new Set(all.map(({ screen = '' }) => screen)).size <= VENUE_LIMITS.screensOfDisplay,
        `show more than ${VENUE_LIMITS.screensOfDisplay} screens`,
      ),
    ),
  ),
});

const schema = record({
  format: v.string(),
  version: v.literal(VERSION, `must be the number ${VERSION}`),
  name: v.optional(name),
  windows: v.optional(oneOf('separate', 'one row', 'two rows')),
  aspect: v.optional(between(0.01, 100)),
  displays: listOf(display, 1, VENUE_LIMITS.displays),
  camera: v.optional(record({ label: v.string('must be text'), corners })),
});

function notAVenue(source: string): Refusal {
  return new Refusal(`${source} is not a Fieldwork venue, which is a JSON object with "format": "${VENUE_FORMAT}".`);
}

/** Validates parsed data, and fills in what it leaves out. `source` is how a `Refusal` names it. */
export function acceptVenue(data: unknown, source: string): Venue {
  const { format, version } = (data ?? {}) as Record<string, unknown>;
  if (format !== VENUE_FORMAT) throw notAVenue(source);
  if (typeof version === 'number' && version > VERSION)
    throw new Refusal(`${source} was saved by a newer Fieldwork. Update Fieldwork to open it.`);
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (!result.success) throw new Refusal(`${source}: ${v.getDotPath(result.issues[0])} ${result.issues[0].message}.`);
  const { format: _format, version: _version, ...given } = result.output;
  const displays = given.displays.map(({ surfaces = [{}], ...own }, index) => ({
    ...PLAIN_DISPLAY,
    name: `Display ${index + 1}`,
    window: index + 1,
    ...own,
    surfaces: surfaces.map((each, at) => ({ ...PLAIN_SURFACE, name: `Surface ${at + 1}`, ...each })),
  }));
  const twice = displays.find((each, index) =>
    displays.slice(0, index).some((other) => isSameName(each.name, other.name)),
  );
  if (twice) throw new Refusal(`${source} has two displays called ${quote(twice.name)}.`);
  if (new Set(displays.map(({ window }) => window)).size < displays.length)
    throw new Refusal(`${source} gives two displays the same window.`);
  return { ...PLAIN_VENUE, ...given, displays } as unknown as Venue;
}

export async function readVenue({ path, content }: IncomingFile): Promise<Venue> {
  if (content.size > VENUE_LIMITS.bytes) throw tooLarge(path, content.size, VENUE_LIMITS.bytes);
  const text = decodeText(new Uint8Array(await content.arrayBuffer()));
  if (text.trim() === '') throw new Refusal(`${path} is empty.`);
  return acceptVenue(parseJson(text, path, notAVenue(path)), path);
}

/** The venue as JSON data, without the settings of surfaces that have their usual values. */
export function storedVenue(venue: Venue): object {
  const isSet = ([key, value]: [string, unknown]): boolean =>
    key === 'name' || JSON.stringify(value) !== JSON.stringify(PLAIN_SURFACE[key as keyof Surface]);
  const displays = venue.displays.map((each) => ({
    ...each,
    surfaces: each.surfaces.map((own) => Object.fromEntries(Object.entries(own).filter(isSet))),
  }));
  return { format: VENUE_FORMAT, version: VERSION, ...venue, displays };
}

export function writeVenue(venue: Venue): string {
  return `${stringify(storedVenue(venue), { maxLength: 120 })}\n`;
}

/** Returns the index of the display of that name. A venue of one display needs no name. */
export function findDisplay({ name: venueName, displays }: Venue, wanted: string | undefined): number {
  const index =
    wanted === undefined
      ? displays.length === 1
        ? 0
        : -1
      : displays.findIndex((each) => isSameName(each.name, wanted));
  if (index >= 0) return index;
  const problem = wanted === undefined ? 'has several displays, so name one' : `has no display ${quote(wanted)}`;
  throw new Refusal(
    `The venue ${quote(venueName)} ${problem}. It has ${displays.map((each) => quote(each.name)).join(', ')}.`,
  );
}

/** The venue for the one projector's settings that version 1 of the browser's storage kept. A bad setting is left out. */
export function venueOfProjection(stored: object): Venue {
  const keptBy = (entries: v.ObjectEntries): object =>
    Object.fromEntries(
      Object.entries(stored).filter(
        ([key, value]) => Object.hasOwn(entries, key) && v.is(entries[key] as v.GenericSchema, value),
      ),
    );
  const surfaces = [{ ...PLAIN_SURFACE, ...keptBy(surface.entries) }];
  return { ...PLAIN_VENUE, displays: [{ ...PLAIN_DISPLAY, ...keptBy(display.entries), surfaces }] };
}
