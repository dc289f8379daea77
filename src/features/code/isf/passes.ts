// The passes of an ISF shader as buffers and kernels. Each is a program of its own, in which PASSINDEX is a constant.
import cubeMap from '../../../../shaders/cube-map.glsl?raw';
import finite from '../../../../shaders/finite.glsl?raw';
import library from '../../../../shaders/isf.glsl?raw';
import noise from '../../../../shaders/noise.glsl?raw';
import ownNoise from '../../../../shaders/own-noise.glsl?raw';
import ownTextures from '../../../../shaders/own-textures.glsl?raw';
import twigl from '../../../../shaders/twigl.glsl?raw';
import type { Body, BufferSpec, Definition, Edge, Kernel, BodyResources, Size } from '../../../core/node/definition';
import { stageBuffer, type Resolution } from '../../../core/node/flat';
import { vec } from '../../../core/node/glsl';
import { ESCAPE_SUFFIX } from '../../../core/node/prefixed-names';
import { calculate } from '../arithmetic';
import { CODE_LIMITS } from '../limits';
import { CodeError } from '../tokens';
import { GLSL_TYPES, type IsfPass } from './header';
import { imagesOf, hasCubes } from './images';
import type { IsfShader } from './parsed';
import { isPicturePosition } from './ports';
import { isComputedUniform, numberOf, commonGlobal } from './process';
import { linkStage, libraryFor, type ShaderGlobal, type ShaderStage } from './stage';

const PIXEL_BYTES = { byte: 4, half: 8, float: 16 };
/** What a target holds before the pass that writes it, unless it is persistent. */
const BLANK = 'blank';
/** The uniforms that some hosts declare for each image. */
const IMAGE_UNIFORM = /^_(\w+)_(imgRect|imgSize|flip)$/;

export function passesOf(shader: IsfShader): Pick<Definition, 'buffers' | 'kernels' | 'bodies' | 'uses'> {
  const { passes, fragments, vertex, dialect } = shader;
  const stages = [...new Set(fragments), ...(vertex ? [vertex] : [])];
  // A global of the dialect may speak of an image in its turn.
  const namesIn = (name: string): string[] => [name, ...(dialect.globals?.[name]?.[1]?.match(/\w+/g) ?? [])];
  const mentioned = new Set(
    stages
      .flatMap(({ used }) => [...used].flatMap(namesIn))
      .map((name) => name.replace(ESCAPE_SUFFIX, '').replace(IMAGE_UNIFORM, '$1')),
  );
  const blankSamplers = stages.flatMap(({ unknownSamplers }) => unknownSamplers).filter((name) => mentioned.has(name));
  const images = imagesOf(shader).filter(({ name }) => mentioned.has(name));
  const targets = new Set(passes.flatMap(({ target = '' }) => (mentioned.has(target) ? target : [])));
  if (images.length + targets.size > CODE_LIMITS.images)
    throw new CodeError(`It reads ${images.length + targets.size} images, and the limit is ${CODE_LIMITS.images}.`);

  const persistentPassOf = (name: string | undefined): number =>
    passes.findIndex((pass) => pass.target === name && pass.persistent);
  const passBuffers = passes.map(
    ({ target }, index) => `pass${persistentPassOf(target) < 0 ? index : persistentPassOf(target)}`,
  );
  const bufferFor = (name: string, index: number): string | undefined => {
    if (targets.has(name)) {
      const writer =
        persistentPassOf(name) < 0
          ? passes.slice(0, index).findLastIndex(({ target }) => target === name)
          : persistentPassOf(name);
      return passBuffers[writer] ?? BLANK;
    }
    const image = images.findIndex((candidate) => candidate.name === name);
    return image >= 0 ? `image${image}` : blankSamplers.includes(name) ? BLANK : undefined;
  };
  const last = passes.length - 1;
  const outputBuffer = passBuffers[last] as string;
  const readsBlank = blankSamplers.length > 0 || [...targets].some((name) => persistentPassOf(name) < 0);
  const drawnPasses = [...passes.keys()].filter((index) => index === last || passes[index]?.target);
  const outputIsTarget = passes[last]?.target !== undefined;

  const buffers: Definition['buffers'] = (settings, stage, needs) => {
    const { size } = stageBuffer({ resolution: settings.resolution as Resolution }, stage);
    const sizeOf = (pass: IsfPass): Size => {
      const valueOf = (name: string): number => {
        const input = shader.sizeInputs.find(({ NAME }) => NAME === name);
        const port = shader.ports.get(name) ?? '';
        return input ? numberOf(input, needs[port] ?? settings[port]) : size[name === 'WIDTH' ? 0 : 1];
      };
      const [width = 1, height = 1] = pass.size.map((side) => Math.max(1, Math.floor(calculate(side, valueOf)) || 1));
      return [width, height];
    };
    const specs: Record<string, BufferSpec> = readsBlank ? { [BLANK]: { size: [1, 1], precision: 'byte' } } : {};
    for (const [index, image] of images.entries()) specs[`image${index}`] = image.spec(size, needs);
    for (const index of drawnPasses) {
      const pass = passes[persistentPassOf(passes[index]?.target)] ?? (passes[index] as IsfPass);
      specs[passBuffers[index] as string] = {
        size: sizeOf(pass),
        // Shaders expect an 8-bit target: some rely on its rounding and its clamping.
        precision: pass.float ? 'float' : pass.target ? 'byte' : 'half',
        // The output of a shader with persistent buffers is state too, so that it survives a pause.
        state: pass.persistent || (index === last && passes.some(({ persistent }) => persistent)),
        edge: index === last && !outputIsTarget ? (settings.edges as Edge) : undefined,
        blended: vertex !== undefined,
      };
    }
    const bytes = Object.values(specs).reduce(
      (sum, { size: [x, y], precision, layers = 1 }) => sum + x * y * layers * PIXEL_BYTES[precision],
      0,
    );
    if (bytes > CODE_LIMITS.bytes)
      throw new Error(`Its passes would take more than ${CODE_LIMITS.bytes / 1024 ** 3} GB. Lower its resolution.`);
    return specs;
  };

  const kernels: Kernel[] = [
    ...(readsBlank ? [{ writes: BLANK, glsl: () => 'vec4(0.0)' }] : []),
    ...images.flatMap((image, index) => image.kernels(`image${index}`)),
    ...drawnPasses.map((index) => ({
      writes: passBuffers[index] as string,
      kind: vertex ? ('quad' as const) : ('pixels' as const),
      glsl: bodyOf(shader, index, [passBuffers[index] as string, outputBuffer], (name) => bufferFor(name, index)),
    })),
  ];
  const out: Body = ({ edges }, resources) => {
    const read = resources.buffers[outputBuffer] as BodyResources['buffers'][string];
    if (!outputIsTarget) return `unpremultiply(${read('p')})`;
    return readWithEdge(dialect.isOpaque ? (position) => `vec4(${read(position)}.rgb, 1.0)` : read, edges as Edge);
  };
  return {
    buffers,
    kernels,
    bodies: { out },
    uses: [finite, ...(hasCubes(shader) ? [cubeMap] : []), ...(dialect.isTwiglBody ? [noise, ownNoise] : [])],
  };
}

/** A target keeps the clamped edge that the shader expects, so the node's edge mode is applied here instead. */
function readWithEdge(read: (position: string) => string, edge: Edge): string {
  const uv = { repeat: 'fract(stageUv(p))', mirror: '1.0 - abs(mod(stageUv(p), 2.0) - 1.0)' }[edge as string];
  const colour = read(uv ? `vec3((2.0 * (${uv}) - 1.0) * STAGE, 0.0)` : 'p');
  return edge === 'transparent' ? `${colour} * inside(stageUv(p))` : colour;
}

function bodyOf(
  shader: IsfShader,
  index: number,
  [writes, outputBuffer]: readonly [string, string],
  bufferFor: (name: string) => string | undefined,
): Body {
  const { vertex, dialect } = shader;
  const fragment = shader.fragments[index] as ShaderStage;
  return (args, resources) => {
    const samplerOf = (name: string): string | undefined => resources.buffers[bufferFor(name) ?? '']?.sampler;
    const globalOf = (name: string): ShaderGlobal | undefined => {
      if (dialect.globals && Object.hasOwn(dialect.globals, name)) return dialect.globals[name];
      const input = shader.inputs.find(({ NAME }) => NAME === name);
      const port = shader.ports.get(name) ?? '';
      const type = input && GLSL_TYPES[input.TYPE];
      if (type && isPicturePosition(input))
        return [type, `${args[port]}.xy * ${vec(resources.buffers[outputBuffer]?.size ?? [1, 1])}`];
      if (type) return [type, `${type}(${isComputedUniform(input) ? resources.uniforms[port] : args[port]})`];
      const [, image = '', property] = IMAGE_UNIFORM.exec(name) ?? [];
      const size = resources.buffers[property ? (bufferFor(image) ?? '') : writes]?.size;
      if (!size) return undefined;
      switch (property ?? name) {
        case 'imgRect':
          return ['vec4', vec([0, 0, ...size])];
        case 'imgSize':
          return ['vec2', vec(size)];
        case 'flip':
          return ['bool', 'false'];

        case 'isf_FragNormCoord':
          return vertex ? undefined : ['vec2', `gl_FragCoord.xy / ${vec(size)}`];
        default:
          return commonGlobal(name, args, resources, size);
      }
    };
    const passIndex = `const int @PASSINDEX = ${index};`;

    if (vertex) {
      const { globals, text, initialisation, names, linked } = linkStage(vertex, resources.prefix, globalOf, samplerOf);
      const begin =
        '@isf_FragNormCoord = isfCorner(gl_VertexID);\ngl_Position = vec4(2.0 * @isf_FragNormCoord - 1.0, 0.0, 1.0);';
      const head = `${libraryFor(vertex, library)}\n${passIndex}\nout vec2 @isf_FragNormCoord;\n${globals}\nvoid @isf_vertShaderInit() {\n${begin}\n}`;
      resources.declare({ vertex: true, glsl: linked(head) });
      resources.declare({ vertex: true, glsl: text, input: 'vertex', names });
      resources.declare({
        vertex: true,
        glsl: linked(`void main() {\n@isf_vertShaderInit();\n${initialisation}\n@main();\n}`),
      });
    }
    const { globals, text, initialisation, names, linked } = linkStage(fragment, resources.prefix, globalOf, samplerOf);
    const shared = vertex ? 'in vec2 @isf_FragNormCoord;' : '';
    const libraries = libraryFor(
      fragment,
      library,
      hasCubes(shader) ? ownTextures : '',
      dialect.isTwiglBody ? twigl : '',
    );
    resources.declare({
      glsl: linked(`${libraries}\n${passIndex}\n${shared}\nvec4 @gl_FragColor = vec4(0.0);\n${globals}`),
    });
    resources.declare({ glsl: text, input: 'code', names });
    const isOutput = shader.passes[index]?.target === undefined;
    const result = `@${dialect.entry === 'main' ? fragment.result : 'gl_FragColor'}`;
    const entry = dialect.entry === 'main' ? '@main();' : '@mainImage(@gl_FragColor, gl_FragCoord.xy);';
    const call = dialect.isOpaque && isOutput ? `${entry}\n${result}.a = 1.0;` : entry;
    return linked(
      `${initialisation}\n${call}\nreturn ${isOutput ? `premultiply(clamp(finite(${result}), 0.0, 1.0))` : result};`,
    );
  };
}
