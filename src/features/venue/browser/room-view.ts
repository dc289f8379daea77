// The venue in 3D, lit by the running patch, with its LEDs. It has a canvas and a context of its own. The surfaces'
// colours come from an atlas: one more display, on which they lie side by side.
import {
  BufferGeometry,
  CanvasTexture,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  LinearFilter,
  LineBasicMaterial,
  LineLoop,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  SRGBColorSpace,
  Box3,
  Sphere,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Size } from '../../../core/node/definition';
import { Memo } from '../../../core/node/memo';
import type { Layout } from '../../../core/node/values';
import type { LedPoints } from '../../leds/runtime';
import { project, fromSquare } from '../geometry/homography';
import { gridOf } from '../geometry/mesh';
import { positionAt, shapesOf, type SurfaceShape } from '../geometry/shape';
import { rectangle, type Surface, PLAIN_DISPLAY, type Venue } from '../venue';

export interface Lights {
  layout: Layout;
  sent(): Uint8Array;
  beams: Parameters<LedPoints['draw']>[4];
}

const VIEW_DEGREES = 34;
const ATLAS_PIXELS = 768;
/** A surface is drawn as this many cells each way, which is enough for its perspective. */
const CELLS = 8;

function tileOf(index: number, count: number): Surface['part'] {
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const column = index % columns;
  const row = Math.floor(index / columns);
  return [column / columns, row / rows, (column + 1) / columns, (row + 1) / rows];
}

export function atlasOf(venue: Venue): Venue {
  const surfaces = venue.displays
    .flatMap((display) => display.surfaces)
    .map((surface, index, all) => {
      const corners = rectangle(
        ...(tileOf(index, all.length).map((share) => 2 * share - 1) as unknown as Surface['part']),
      );
      return { ...surface, corners, mesh: undefined, mask: [] };
    });
  return { ...venue, displays: [{ ...PLAIN_DISPLAY, size: [ATLAS_PIXELS, ATLAS_PIXELS], surfaces }] };
}

export class RoomView {
  readonly canvas = Object.assign(document.createElement('canvas'), { role: 'img', ariaLabel: 'The venue in 3D' });
  readonly #renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true });
  readonly #camera = new PerspectiveCamera(VIEW_DEGREES, 1, 0.05, 5000);
  readonly #controls = new OrbitControls(this.#camera, this.canvas);
  readonly #atlas = Object.assign(new CanvasTexture(document.createElement('canvas')), {
    colorSpace: SRGBColorSpace,
    generateMipmaps: false,
    minFilter: LinearFilter,
  });
  readonly #lit = new MeshBasicMaterial({
    map: this.#atlas,
    side: DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
  readonly #edges = new LineBasicMaterial({ color: '#ffffff', transparent: true, opacity: 0.14 });
  readonly #surfaces = new Group();
  readonly #LedPoints: typeof LedPoints;
  readonly #points: LedPoints[] = [];
  readonly #built = new Memo();
  #framedCount = -1;

  constructor(Points: typeof LedPoints) {
    this.#LedPoints = Points;
    this.#renderer.setClearColor('#050506');
  }

  /** `picture` is the atlas as the patch has just drawn it. */
  draw(
    atlas: Venue,
    picture: HTMLCanvasElement | undefined,
    stage: Size,
    lights: readonly Lights[],
    [width, height]: Size,
  ): void {
    if (this.canvas.width !== width || this.canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
    if (this.#built.differs([atlas, stage])) this.#build(shapesOf(atlas, [], stage));
    if (picture) Object.assign(this.#atlas, { image: picture, needsUpdate: true });
    this.#renderer.autoClear = true;
    this.#renderer.clear();
    if (picture) this.#renderer.render(this.#surfaces, this.#camera);
    for (const [index, output] of lights.entries())
      (this.#points[index] ??= new this.#LedPoints()).draw(
        this.#renderer,
        this.#camera,
        output.layout,
        output.sent(),
        output.beams,
      );
  }

  /** Turns the view round what it looks at, for the keyboard. */
  orbit(left: number, up: number): void {
    this.#controls.rotateLeft(left);
    this.#controls.rotateUp(up);
  }

  dispose(): void {
    this.#controls.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #build(shapes: readonly SurfaceShape[]): void {
    for (const { geometry } of this.#surfaces.children as Mesh[]) geometry.dispose();
    this.#surfaces.clear();
    const grid = gridOf(CELLS + 1, CELLS + 1, (uv) => uv);
    const triangles = gridOf(CELLS, CELLS, (uv) => uv).flatMap((_, cell) =>
      [0, 1, CELLS + 2, 0, CELLS + 2, CELLS + 1].map((offset) => cell + Math.floor(cell / CELLS) + offset),
    );
    const inset = 1 / ATLAS_PIXELS;
    for (const [index, shape] of shapes.entries()) {
      const [left, bottom, right, top] = tileOf(index, shapes.length);
      const inAtlas = fromSquare(rectangle(left + inset, bottom + inset, right - inset, top - inset));
      const geometry = new BufferGeometry()
        .setAttribute(
          'position',
          new Float32BufferAttribute(
            grid.flatMap((uv) => positionAt(shape, uv)),
            3,
          ),
        )
        .setAttribute(
          'uv',
          new Float32BufferAttribute(
            grid.flatMap((uv) => project(inAtlas, uv)),
            2,
          ),
        )
        .setIndex(triangles);
      const outline = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(shape.field.flat(), 3));
      this.#surfaces.add(new Mesh(geometry, this.#lit), new LineLoop(outline, this.#edges));
    }
    // Moving a surface does not reset the camera.
    if (this.#framedCount === shapes.length) return;
    this.#framedCount = shapes.length;
    const { center, radius } = new Box3()
      .setFromObject(this.#surfaces)
      .expandByPoint(new Vector3())
      .getBoundingSphere(new Sphere());
    const distance =
      (0.85 * Math.max(radius, 1)) / Math.min(1, this.#camera.aspect) / Math.tan((VIEW_DEGREES * Math.PI) / 360);
    this.#camera.position.set(-0.36, 0.3, 1).setLength(distance).add(center);
    this.#controls.target.copy(center);
    this.#controls.update();
  }
}
