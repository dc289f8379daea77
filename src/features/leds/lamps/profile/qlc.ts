// QLC+'s fixture definitions.
import { quote } from '../../../../core/node/params';
import { clamp } from '../../../../core/node/values';
import { Refusal } from '../../../../core/patch/refusal';
import { type XmlElement, parseXml, findElements } from '../../layouts/read/xlights/xml';
import { type Channel, isEmitter, type Role } from '../channels';
import { withCapabilities, type Capability, type Profile, colourNamed } from './profile';

const PRESETS: readonly (readonly [RegExp, Role])[] = [
  [/^Position(Pan|XAxis)/, 'pan'],
  [/^Position(Tilt|YAxis)/, 'tilt'],
  [/^Intensity(Master|Dimmer|Lightness|Value)/, 'dimmer'],
  [/^ShutterStrobe/, 'shutter'],
  [/^BeamZoom/, 'zoom'],
  [/^NoFunction/, 'unused'],
];
const GROUPS: Record<string, Role> = {
  Pan: 'pan',
  Tilt: 'tilt',
  Shutter: 'shutter',
  Colour: 'wheel',
  Nothing: 'unused',
};

const childrenOf = ({ children }: XmlElement, tag: string): XmlElement[] =>
  children.filter((child) => child.tag === tag);

function capabilityOf(element: XmlElement, isColour: boolean): Capability {
  const { Min = '0', Max = '255', Preset = '', Res1, Color, Res2, Color2 } = element.attributes;
  const { text } = element;
  const hex = Res2 || Color2 ? undefined : (Res1 ?? Color);
  const colour = /^#[\da-f]{6}$/i.test(hex ?? '')
    ? hex?.toLowerCase()
    : isColour && !Res2 && !Color2
      ? colourNamed(text)
      : undefined;
  const ramp =
    /dimm|intensity|brightness|^\W*0\s*%?\s*(-+>?|~|to|>)\s*100\s*%/i.test(text) &&
    !/strob|curve|speed|mode|sound|smooth/i.test(text) &&
    Number(Max) - Number(Min) > 30;
  const falls = /100\s*%?\s*(-+>?|~|to|>|\.+)\s*0|bright to dark|open to close|full to|max\w* to min/i.test(text);
  const kind =
    Preset === 'ShutterOpen'
      ? 'open'
      : Preset === 'ShutterClose' || colour === '#000000'
        ? 'closed'
        : /^(Strobe|Pulse|Ramp)/.test(Preset)
          ? 'strobe'
          : ramp && !isColour
            ? falls
              ? 'fades'
              : 'dims'
            : undefined;
  return { from: clamp(Number(Min) || 0, 0, 255), to: clamp(Number(Max) || 0, 0, 255), kind, text, colour };
}

function channelOf(element: XmlElement): Channel {
  const { Name: name = '', Preset: preset = '', Default: stated } = element.attributes;
  const [group] = childrenOf(element, 'group');
  const colour = (
    /^Intensity(\w+?)(Fine)?$/.exec(preset)?.[1] ??
    childrenOf(element, 'colour')[0]?.text ??
    ''
  ).toLowerCase() as Role;
  const isColour = isEmitter(colour) || ['uv', 'hue', 'saturation'].includes(colour);
  const isIntensity =
    group?.text === 'Intensity' &&
    !/speed|curve|mode|strob(?!.*dim)|temp|\bct[obc]?\b|fade/i.test(
      name.replace(/\(.*\)/, '').replace(/dimmer.*/i, (rest) => (/speed|curve|mode/i.test(rest) ? rest : '')),
    );
  const isSmoke = /\b(fog|haze|smoke|pump)\b/i.test(name) && !/colou?r|led|light|dimm/i.test(name);
  const byName = /^(red|green|blue|white|amber|uv)\b/i.exec(name)?.[1]?.toLowerCase() as Role | undefined;
  let role = isColour
    ? colour
    : (PRESETS.find(([pattern]) => pattern.test(preset))?.[1] ??
      (isIntensity ? (byName ?? 'dimmer') : (GROUPS[group?.text ?? ''] ?? 'other')));
  if (isSmoke) role = 'fog';
  else if (role === 'other' && /^zoom/i.test(name)) role = 'zoom';
  else if (
    /iris|duration|speed|continuous|infinite/i.test(name) &&
    !preset &&
    ['shutter', 'pan', 'tilt'].includes(role) &&
    !/strob/i.test(name)
  )
    role = 'other';
  const capabilities = childrenOf(element, 'capability').map((each) => capabilityOf(each, role === 'wheel'));
  // Only a channel that is for light can dim. Elsewhere, "0-100%" is the depth of some effect.
  const mayDim = role !== 'other' || (/dimm|intensity/i.test(name) && !/speed|curve|mode|effect/i.test(name));
  const own = capabilities.map((each) =>
    mayDim || (each.kind !== 'dims' && each.kind !== 'fades') ? each : { ...each, kind: undefined },
  );
  const usual =
    stated === undefined ? (preset === 'ShutterIrisMinToMax' ? 255 : 0) : clamp(Number(stated) || 0, 0, 255);
  const channel = withCapabilities(
    { role, name, fine: preset.endsWith('Fine') || group?.attributes.Byte === '1' || undefined },
    own,
    usual,
  );
  return channel.role === 'wheel' && !channel.slots ? { ...channel, role: 'other' } : channel;
}

/** XML reads a line break in an attribute as a space, and keeps it in text. */
function keyOf(name = ''): string {
  return name.trim().replaceAll(/\s+/g, ' ');
}

export function readQlc(text: string, path: string): Profile {
  const [root] = findElements(parseXml(text, path), /^fixturedefinition$/);
  if (!root || !/<\/FixtureDefinition>/i.test(text))
    throw new Refusal(`${path} is cut short, or is no QLC+ fixture definition.`);
  const known = new Map(
    childrenOf(root, 'channel').map((element) => [keyOf(element.attributes.Name), channelOf(element)]),
  );
  const modes = childrenOf(root, 'mode').map((mode) => {
    const name = mode.attributes.Name ?? '';
    const [focus] = [mode, root]
      .flatMap((owner) => childrenOf(owner, 'physical'))
      .flatMap((physical) => childrenOf(physical, 'focus'));
    const heads = childrenOf(mode, 'head').map((head) =>
      childrenOf(head, 'channel').map((channel) => Number(channel.text)),
    );
    const channels = childrenOf(mode, 'channel')
      .toSorted((a, b) => Number(a.attributes.Number) - Number(b.attributes.Number))
      .map(({ text: key }, at): Channel => {
        const channel = known.get(keyOf(key));
        if (!channel)
          throw new Refusal(`${path}: the mode ${quote(name)} has a channel ${quote(key)}, which is not defined.`);
        const own = heads.flatMap((numbers, head) => (numbers.includes(at) ? head : []));
        const degrees = Number(focus?.attributes[{ pan: 'PanMax', tilt: 'TiltMax' }[channel.role as string] ?? '']);
        const isInOne = heads.length > 1 && own.length === 1;
        return {
          ...channel,
          ...(isInOne && { cell: [(own[0] as number) + 1, 1] }),
          ...(degrees > 0 && degrees <= 3600 && !channel.fine && { degrees }),
        };
      });
    return { name, channels };
  });
  const [maker = '', name = ''] = ['manufacturer', 'model'].map((tag) => childrenOf(root, tag)[0]?.text);
  return { maker, name, modes };
}
