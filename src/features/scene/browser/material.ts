// The material in which a solid is drawn, and the one in which it casts its shadow.
import {
  AdditiveBlending,
  Color,
  DoubleSide,
  FrontSide,
  Matrix3,
  Matrix4,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshLambertMaterial,
  MeshStandardMaterial,
  Plane,
  SRGBColorSpace,
  Texture,
  Vector3,
  type Material as ThreeMaterial,
} from 'three';
import finiteGlsl from '../../../../shaders/finite.glsl?raw';
import pointsGlsl from '../../../../shaders/points.glsl?raw';
import fragmentGlsl from '../../../../shaders/scene-fragment.glsl?raw';
import vertexGlsl from '../../../../shaders/scene-vertex.glsl?raw';
import type { Colour } from '../../../core/node/values';
import type { Target } from '../../../core/runtime/gpu';
import type { PlacedSolid } from '../world';
import { SKY_GLSL, type SkyRenderer } from './sky';

/** The buffers that a solid's description names, where they exist. */
export interface SolidBuffers {
  texture: Target | undefined;
  heights: Target | undefined;
  places: Target | undefined;
}

const FINISHES = { glossy: MeshStandardMaterial, matte: MeshLambertMaterial, unlit: MeshBasicMaterial };
const DEFAULT_ROUGHNESS = 0.45;

/** A sky lights a solid and is mirrored in it, and a studio is only mirrored. With neither, the ambient light is. */
const SURROUNDINGS = `
#if defined(RE_IndirectDiffuse) && (defined(SKY_FIELD) || defined(SKY_FADE))
  irradiance += PI * lightFrom(normalize(geometryNormal * mat3(viewMatrix)), 1.0);
#endif
#if defined(RE_IndirectSpecular) && (defined(SKY_FIELD) || defined(FULL_LIGHT))
  radiance += lightFrom(normalize(reflect(-geometryViewDir, geometryNormal) * mat3(viewMatrix)), material.roughness);
#elif defined(RE_IndirectSpecular) && NUM_HEMI_LIGHTS > 0
  vec3 mirrored = reflect(-geometryViewDir, geometryNormal);
  float skyward = dot(mirrored, hemisphereLights[0].direction) / (0.15 + material.roughness);
  radiance += RECIPROCAL_PI * mix(hemisphereLights[0].groundColor, hemisphereLights[0].skyColor, smoothstep(-1.0, 1.0, skyward));
#endif
`;

/** How many materials use each texture of a model. Previews share the textures with the main picture. */
const textureUses = new WeakMap<Texture, number>();
const SCRATCH_MATRIX = new Matrix4();
const SCRATCH_COLOUR = new Color();

export function toLinear([red, green, blue]: Colour, into: Color): Color {
  return into.setRGB(Math.max(0, red), Math.max(0, green), Math.max(0, blue), SRGBColorSpace);
}

export function isTwoSided({ part, material, clips }: PlacedSolid): boolean {
  return !part.mesh.closed || material?.sides === 'both' || clips.length > 0;
}

export class SolidMaterial {
  readonly material: ThreeMaterial & { color: Color };
  readonly shadow = new MeshDepthMaterial();
  /** The model's own material, of which this is a copy. */
  readonly native: unknown;
  readonly #uniforms = {
    sceneGlow: { value: 0 },
    sceneTiles: { value: 1 },
    sceneOpacity: { value: 1 },
    sceneTexture: { value: null as unknown },
    heights: { value: null as unknown },
    places: { value: null as unknown },
    placesShift: { value: 0 },
    atPoint: { value: new Matrix4() },
    atPointNormal: { value: new Matrix3() },
  };

  /** With `mask`, the material marks where a portal is, and writes no colour. */
  constructor(solid: PlacedSolid, buffers: SolidBuffers, sky: Pick<SkyRenderer, 'uniforms' | 'flags'>, mask: boolean) {
    const { finish = 'glossy', blend = 'solid' } = solid.material ?? {};
    this.native = solid.material || mask ? undefined : solid.part.native?.handle;
    const material = (this.material =
      (this.native as MeshStandardMaterial | undefined)?.clone() ?? new FINISHES[mask ? 'unlit' : finish]());
    if (!this.native) material.side = mask || isTwoSided(solid) ? DoubleSide : FrontSide;
    else if (solid.clips.length > 0) material.side = DoubleSide;
    if (blend !== 'solid' && !mask) Object.assign(material, { transparent: true, depthWrite: false });
    if (blend === 'add') material.blending = AdditiveBlending;
    Object.assign(material, {
      colorWrite: !mask,
      clipShadows: true,
      clippingPlanes: solid.clips.map(() => new Plane()),
    });
    this.#countTextureUses(1);

    const flags = {
      TEXTURED: buffers.texture,
      RELIEF: buffers.heights,
      AT_POINTS: buffers.places,
      UNLIT: material instanceof MeshBasicMaterial,
      ADDED: blend === 'add',
      FADES: solid.avatar,
      ...Object.fromEntries(sky.flags.map((flag) => [flag, true])),
    };
    const defines = Object.fromEntries(Object.entries(flags).flatMap(([name, on]) => (on ? [[name, '']] : [])));
    for (const each of [material, this.shadow]) {
      each.defines = { ...each.defines, ...defines };
      each.onBeforeCompile = (shader) => {
        Object.assign(shader.uniforms, this.#uniforms, sky.uniforms);
        shader.vertexShader = patchVertexShader(shader.vertexShader);
        shader.fragmentShader =
          each === material ? patchFragmentShader(shader.fragmentShader) : patchShadowShader(shader.fragmentShader);
      };
    }
  }

  update(
    { part, material: described, matrix, clips, tint, avatar }: PlacedSolid,
    { texture, heights, places }: SolidBuffers,
  ): void {
    const { material } = this;
    const uniforms = this.#uniforms;
    if (!this.native) {
      const colours = [part.colour, tint, described?.colour, texture ? undefined : described?.plain].filter(
        (colour) => colour !== undefined,
      );
      material.color.setScalar(1);
      for (const colour of colours) material.color.multiply(toLinear(colour, SCRATCH_COLOUR));
      material.opacity = colours.reduce((opacity, colour) => opacity * colour[3], 1);
      if (material instanceof MeshStandardMaterial) {
        material.roughness = described?.roughness ?? DEFAULT_ROUGHNESS;
        material.metalness = described?.metal ?? 0;
      }
    }
    uniforms.sceneGlow.value = described?.glow ?? 0;
    uniforms.sceneTiles.value = described?.tiles ?? 1;
    uniforms.sceneOpacity.value = avatar?.opacity ?? 1;
    uniforms.sceneTexture.value = texture?.handle;
    uniforms.heights.value = heights?.handle;
    if (places) {
      uniforms.places.value = places.handle;
      uniforms.placesShift.value = Math.log2(places.spec.size[0]);
      uniforms.atPointNormal.value.getNormalMatrix(uniforms.atPoint.value.fromArray(matrix));
    }
    for (const [index, clip] of clips.entries()) {
      material.clippingPlanes?.[index]
        ?.setFromNormalAndCoplanarPoint(
          new Vector3(...clip.part.direction).negate().normalize(),
          new Vector3(...clip.part.centre),
        )
        .applyMatrix4(SCRATCH_MATRIX.fromArray(clip.matrix));
    }
  }

  dispose(): void {
    this.#countTextureUses(-1);
    this.material.dispose();
    this.shadow.dispose();
  }

  #countTextureUses(change: number): void {
    for (const texture of Object.values(this.material)) {
      if (!(texture instanceof Texture)) continue;
      textureUses.set(texture, (textureUses.get(texture) ?? 0) + change);
      if (textureUses.get(texture) === 0) texture.dispose();
    }
  }
}

const MAIN = 'void main() {';

function patchVertexShader(source: string): string {
  return source
    .replace(MAIN, `#ifdef AT_POINTS\n${finiteGlsl}\n${pointsGlsl}\n#endif\n${vertexGlsl}\n${MAIN}\nplaceVertex();`)
    .replace('#include <beginnormal_vertex>', '$&\nobjectNormal = sceneNormal;')
    .replace('#include <begin_vertex>', '$&\ntransformed = scenePosition;');
}

function patchFragmentShader(source: string): string {
  return source
    .replace(MAIN, `${SKY_GLSL}\n${fragmentGlsl}\n${MAIN}`)
    .replace('#include <color_fragment>', '$&\ndiffuseColor *= painted();')
    .replace('#include <emissivemap_fragment>', '$&\ntotalEmissiveRadiance += sceneGlow * diffuseColor.rgb;')
    .replace('#include <lights_fragment_maps>', `$&${SURROUNDINGS}`)
    .replace('#include <colorspace_fragment>', 'gl_FragColor = shown(gl_FragColor);');
}

/** Light gets through where a texture cuts a solid away. */
function patchShadowShader(source: string): string {
  return source.replace(MAIN, `#define OPAQUE\n${SKY_GLSL}\n${fragmentGlsl}\n${MAIN}\npainted();`);
}
