// What the Deck, Clip and Patch nodes share: how their GLSL reads a slot, and the process that their runner feeds.
import slotGlsl from '../../../shaders/slot.glsl?raw';
import { defineProcess } from '../../core/node/define';
import type { Context, Edge, PictureGlsl, Process, Traits, Definition } from '../../core/node/definition';
import { fit } from '../../core/node/fit';
import { edges } from '../../core/node/flat';
import { withoutFields, output, type Ports } from '../../core/node/ports';
import type { Events } from '../../core/node/values';
import type { NodeRunner } from './devices';

/** GLSL that folds a `vec2`, which runs from -1 to 1 across the stage, back into the stage. */
const FOLDS: Record<Edge, (at: string) => string> = {
  clamp: (at) => `clamp(${at}, -0.99999, 0.99999)`,
  repeat: (at) => `mod(${at} + 1.0, 2.0) - 1.0`,
  mirror: (at) => `1.0 - abs(mod(${at} + 1.0, 4.0) - 2.0)`,
  transparent: (at) => at,
};

/** Declares `onStage`, which `readSlot` needs. */
export function stagePosition(beyond: Edge): string {
  return `vec2 onStage = ${FOLDS[beyond]('p.xy / STAGE')};`;
}

/** A slot's premultiplied colour. `place` and `look` are the uniforms that `uniformsOf` gives. */
export function readSlot(sampler: string, place: string, look: string): string {
  return `readSlot(${sampler}, ${place}, ${look}.x, onStage)`;
}

/** The same in a pass that may run over positions of its own, at which a patch has then been sampled already. */
export function slotStatements(local: string, { sampler }: PictureGlsl, place: string, look: string): string {
  return `
    vec4 ${local} = ${readSlot(sampler, place, look)};
    #ifdef AT_POINTS
    if (${look}.y > 0.0) ${local} = texelFetch(${sampler}, ivec2(gl_FragCoord.xy), 0);
    #endif`;
}

/** Makes a body depend on the uniform that changes whenever one of its textures has. */
export function followingVersion({ version }: { version: string }, statements: string): string {
  return `${statements}\n    // Its textures change with ${version}.`;
}

/** `triggers` are the inputs that are passed on to the runner. */
export function runnerProcess<Results>(
  { devices, id }: Context,
  triggers: readonly string[] = [],
): Process<Readonly<Record<string, unknown>>, Results> {
  const runner = (): NodeRunner | undefined => {
    const found = devices.runnerOf(id);
    return typeof found === 'object' ? found : undefined;
  };
  runner();
  return {
    everyFrame: true,
    step(inputs) {
      for (const name of triggers) if ((inputs[name] as Events).length > 0) runner()?.fire(name);
      return (runner()?.uniforms ?? {}) as Results;
    },
    supply: (name, reader) => runner()?.supply(name, reader),
    isNeeded: (name) => runner()?.isNeeded(name) ?? false,
    notice() {
      const message = devices.runnerOf(id);
      return typeof message === 'string' ? { severity: 'error', message } : undefined;
    },
  };
}

interface SingleSlotNode extends Traits {
  doc: string;
  aliases: readonly string[];
  inputs: Ports;
}

/** A node that is one slot of a deck, and that on the canvas simply plays. */
export function defineSlot({ inputs, ...header }: SingleSlotNode): Definition {
  const triggers = Object.keys(inputs).filter((name) => inputs[name]?.kind === 'event');
  return defineProcess({
    ...header,
    inputs: { ...withoutFields(inputs), fit: fit('cover'), edges: edges('mirror') },
    outputs: { out: output('field', 'Its picture.') },
    uses: [slotGlsl],
    pictures: ['layer', 'current'],
    uniforms: { place: 'vec4', look: 'vec3', version: 'float' },
    bodies: {
      out: (settings, { pictures, uniforms }) =>
        followingVersion(
          uniforms,
          `
    ${stagePosition(settings.edges)}
    return straightSlot(${readSlot(pictures.layer.sampler, uniforms.place, uniforms.look)});`,
        ),
    },
    atPositions: (settings, { pictures, uniforms }) =>
      followingVersion(
        uniforms,
        `
    ${stagePosition(settings.edges)}
    ${slotStatements('shown', pictures.current, uniforms.place, uniforms.look)}
    return straightSlot(shown);`,
      ),
    create: (context) => runnerProcess(context, triggers),
  });
}
