// What an ISF shader needs from the CPU: its clocks, its menus and events, and its imported images.
import type { Body, Definition, Process, BodyResources, Size } from '../../../core/node/definition';
import type { Feed } from '../../../core/node/devices';
import { vec } from '../../../core/node/glsl';
import { quote } from '../../../core/node/params';
import { STEP_SECONDS, type Events, type Values } from '../../../core/node/values';
import { FACE_LAYERS } from '../cube-maps';
import type { CodeDevices } from '../devices';
import type { IsfInput } from './header';
import type { IsfShader } from './parsed';
import { menuOf } from './ports';
import type { ShaderGlobal } from './stage';

/** A new size means a recompile, so an input that sets a pass's size is read only once in this many steps. */
const RESIZE_STEPS = 30;
/** A float counts exactly up to here. */
const MAX_FRAMES = 2 ** 24;

/** The number that a shader sees for a menu, a toggle or a number. */
export function numberOf(input: IsfInput, value: unknown): number {
  return typeof value === 'string' ? (menuOf(input).get(value) ?? 0) : Number(value);
}

/** Whether the input is an event or a menu, which the process turns into a number in a uniform named after the port. */
export function isComputedUniform(input: IsfInput): boolean {
  return input.TYPE === 'event' || (input.TYPE === 'long' && input.VALUES.length > 0);
}

export function processOf(shader: IsfShader): Pick<Definition, 'uniforms' | 'pictures' | 'create'> {
  const portOf = ({ NAME }: { NAME: string }): string => shader.ports.get(NAME) as string;
  const computed = shader.inputs
    .filter(isComputedUniform)
    .map((input) => ({ port: portOf(input), menu: menuOf(input) }));
  const pictures = shader.imported.map(portOf);
  const create: Definition['create'] = ({ devices }): Process => {
    const feeds = Object.fromEntries(pictures.map((port) => [port, devices.image()]));
    let frame = 0;
    let sizeValues: Values = {};
    return {
      feeds,
      step: (inputs) => {
        for (const [port, feed] of Object.entries(feeds)) feed.load(inputs[port] as string);
        if (frame % RESIZE_STEPS === 0)
          sizeValues = Object.fromEntries(shader.sizeInputs.map(portOf).map((port) => [port, inputs[port] ?? 0]));
        const results = clocksAt(frame++, devices);
        for (const { port, menu } of computed) {
          const value = inputs[port];
          results[port] = typeof value === 'string' ? (menu.get(value) ?? 0) : (value as Events).length;
        }
        return results;
      },
      needs: () => {
        return { ...sizeValues, ...pictureSizes(feeds) };
      },
      reset: () => void (frame = 0),
      notice: (inputs) => {
        const missing = shader.imported.find((image) => !inputs[portOf(image)]);
        return (
          missing && {
            severity: 'warning',
            message: `It imports ${quote(missing.PATH || missing.image)}. Choose that file.`,
          }
        );
      },
    };
  };
  const uniforms = Object.fromEntries(computed.map(({ port }) => [port, 'float' as const]));
  return { create, pictures, uniforms: { ...uniforms, ...CLOCK_UNIFORMS } };
}

export const CLOCK_UNIFORMS = { '0delta': 'float', '0frame': 'float', '0date': 'vec4' } as const;

/** The results that every imported shader's step gives. */
export function clocksAt(frame: number, devices: CodeDevices): Values {
  return {
    ...FACE_LAYERS,
    '0delta': frame > 0 ? STEP_SECONDS : 0,
    '0frame': frame % MAX_FRAMES,
    '0date': devices.date(),
  };
}

/** Returns the global of this name, if it is one of those that every imported shader has. */
export function commonGlobal(
  name: string,
  args: Parameters<Body>[0],
  { uniforms }: BodyResources,
  size: Size,
): ShaderGlobal | undefined {
  switch (name) {
    case 'RENDERSIZE':
      return ['vec2', vec(size)];
    case 'TIME':
      return ['float', args.time as string];
    case 'TIMEDELTA':
      return ['float', uniforms['0delta'] as string];
    case 'FRAMEINDEX':
      return ['int', `int(${uniforms['0frame']})`];
    case 'DATE':
      return ['vec4', uniforms['0date'] as string];
    // A copy, since some shaders write to it.
    case 'gl_FragCoord':
      return ['vec4', 'gl_FragCoord'];
    default:
      return undefined;
  }
}

/** The size of each feed's picture, for those that have one. */
export function pictureSizes(feeds: Readonly<Record<string, Feed>>): Values {
  return Object.fromEntries(
    Object.entries(feeds).flatMap(([port, feed]) => {
      const image = feed.picture()?.source as { width: number; height: number } | undefined;
      return image ? [[port, [image.width, image.height]]] : [];
    }),
  );
}
