// `npm run conformance:fixtures -- FOLDER...`: reads every profile in the folders, and gives each of its modes white.
// Whether a mode is then lit is judged from the profile's own file, and not from what Fieldwork made of it.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { LONGEST_TEXT } from '../../src/core/node/params';
import { Refusal } from '../../src/core/patch/refusal';
import { readChannels } from '../../src/features/leds/lamps/channels';
import { readProfile, writeChannels } from '../../src/features/leds/lamps/profile';
import { findElements, parseXml } from '../../src/features/leds/layouts/read/xlights/xml';
import { lampsOf } from '../support/lamps';

/** For each channel's name: its ranges, each with whether it `shuts`, `gives` light, or `dims` all of it. */
function rangesOfOfl(text) {
  const { availableChannels = {}, templateChannels = {}, wheels = {} } = JSON.parse(text);
  return Object.entries({ ...templateChannels, ...availableChannels }).map(([key, own]) => {
    const scale =
      256 **
      (own.dmxValueResolution ? parseInt(own.dmxValueResolution) / 8 - 1 : (own.fineChannelAliases?.length ?? 0));
    const ranges = (own.capabilities ?? [own.capability]).map(
      ({ type, dmxRange: [from, to] = [0, 256 * scale - 1], ...each }) => ({
        from: Math.floor(from / scale),
        to: Math.floor(to / scale),
        shuts:
          each.shutterEffect === 'Closed' ||
          each.brightness === 'off' ||
          String(each.colors) === '#000000' ||
          wheels[each.wheel ?? key]?.slots[each.slotNumber - 1]?.type === 'Closed',
        dims: type === 'Intensity' && !each.brightness && each.brightnessEnd !== 'off' && each.brightnessEnd !== '0%',
        gives: type === 'ColorIntensity' && !/Cyan|Magenta|Yellow/.test(each.color),
      }),
    );
    return {
      pattern: new RegExp(`^${(own.name ?? key).replaceAll(/[^\w $]/g, '.').replaceAll('$pixelKey', '.+')}$`),
      ranges,
    };
  });
}

function rangesOfQlc(text) {
  const [root] = findElements(parseXml(text, ''), /^fixturedefinition$/);
  return root.children
    .filter(({ tag }) => tag === 'channel')
    .map(({ attributes: { Name, Preset = '' }, children }) => {
      const whole = {
        from: 0,
        to: 255,
        dims: /^Intensity(Master)?Dimmer$/.test(Preset),
        gives: /^Intensity(Red|Green|Blue|White|Amber)$/.test(Preset),
      };
      const ranges = children
        .filter(({ tag }) => tag === 'capability')
        .map(({ attributes: { Min, Max, Preset: own }, text: words }) => ({
          from: Number(Min),
          to: Number(Max),
          shuts: own === 'ShutterClose' || /^(black ?out|(shutter )?closed?)$/i.test(words),
        }));
      return { name: Name, ranges: ranges.length > 0 ? ranges : [whole] };
    });
}

/** Returns why the lamp would be dark, if it would. */
function whyDark(channels, bytes, known) {
  const own = channels.flatMap(({ name, fine }, at) => {
    const { ranges = [] } =
      known.findLast((each) => (each.pattern ? each.pattern.test(name) : each.name === name)) ?? {};
    return fine
      ? []
      : { name, ranges, value: bytes[at], range: ranges.find(({ from, to }) => from <= bytes[at] && bytes[at] <= to) };
  });
  const shut = own.find(
    ({ range, ranges, value }) =>
      (range?.shuts && ranges.some(({ shuts }) => !shuts)) || (range?.dims && value < (range.from + range.to) / 2),
  );
  const emitters = own.filter(({ ranges }) => ranges.some(({ gives }) => gives));
  if (shut) return `${shut.name} is at ${shut.value}`;
  return emitters.length > 0 && !emitters.some(({ value }) => value > 100) ? 'no colour is up' : undefined;
}

for (const folder of process.argv.slice(2)) {
  const paths = readdirSync(folder, { recursive: true })
    .filter((path) => /\/.*\.(json|qxf)$/.test(path))
    .map((path) => join(folder, path));
  const counts = { files: paths.length, read: 0, modes: 0, lit: 0, tooLarge: 0 };
  for (const path of paths) {
    const text = readFileSync(path, 'utf8');
    try {
      const { modes } = readProfile(text, path);
      const known = path.endsWith('.qxf') ? rangesOfQlc(text) : rangesOfOfl(text);
      counts.read++;
      for (const { name, channels } of modes) {
        const list = writeChannels(channels);
        counts.modes++;
        if (channels.length > 512 || list.length > LONGEST_TEXT) {
          counts.tooLarge++;
          console.log(`${path}, ${name}: ${channels.length} channels in ${list.length} letters`);
          continue;
        }
        if (String(readChannels(list).map(({ role }) => role)) !== String(channels.map(({ role }) => role)))
          throw new Error(`${path}, ${name}: its list reads back otherwise.`);
        const cause = whyDark(channels, lampsOf(list).frameFor([1, 1, 1]), known);
        if (cause) console.log(`${path}, ${name}: dark, since ${cause}`);
        else counts.lit++;
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      console.log(error.message);
    }
  }
  console.log(folder, counts);
}
