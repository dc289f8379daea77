// Parses OBJ, STL and PLY models, and gives them materials of the kind that a scene's lights are made for.
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  type LoadingManager,
  type MeshPhongMaterial,
} from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { decodeText } from '../../../core/patch/decode-text';
import { Refusal } from '../../../core/patch/refusal';
import { entryOf, TEXTURE_LINE, textureFilesOf, isBinaryStl, materialFilesOf } from '../model-formats';

const PLAIN = { color: 0xcccccc, roughness: 0.6, side: DoubleSide } as const;

export async function parseMesh(
  bytes: Uint8Array,
  format: 'obj' | 'stl' | 'ply',
  manager: LoadingManager,
  parts: ReadonlyMap<string, Blob>,
): Promise<Group> {
  if (format === 'obj') return parseObj(decodeText(bytes), manager, parts);
  if (format === 'ply') checkPlyCounts(bytes);
  // The loader would take any text for a binary file of as many triangles as four of its letters spell.
  const data =
    format === 'stl' && !isBinaryStl(bytes, bytes.length)
      ? decodeText(bytes).trimStart().toLowerCase()
      : bytes.slice().buffer;
  const geometry = format === 'stl' ? new STLLoader().parse(data) : new PLYLoader().parse(data);
  if (format === 'ply' && !/^element face [1-9]/m.test(decodeText(bytes.subarray(0, 4096))))
    throw new Refusal('It has no triangles. Points and lines are not drawn.');
  if (format === 'stl') {
    // STL is made for printers, whose z is up. Many files leave their normals at zero.
    geometry.rotateX(-Math.PI / 2).deleteAttribute('normal');
  }
  const vertexColors = geometry.hasAttribute('color');
  return new Group().add(
    new Mesh(geometry, new MeshStandardMaterial({ ...PLAIN, ...(vertexColors && { vertexColors, color: 0xffffff }) })),
  );
}

/** The loader trusts a header's counts, and would go on for as long as they say. */
function checkPlyCounts(bytes: Uint8Array): void {
  const [header = ''] = decodeText(bytes.subarray(0, 65_536)).split('end_header');
  const rows = [...header.matchAll(/element\s+\S+\s+(\S+)/g)].reduce(
    (sum, [, count]) => sum + Math.abs(Number(count)),
    0,
  );
  if (!(rows <= bytes.length)) throw new Refusal('It is cut short: its header promises more than it holds.');
}

async function parseObj(text: string, manager: LoadingManager, parts: ReadonlyMap<string, Blob>): Promise<Group> {
  const libraries = await Promise.all(materialFilesOf(text).map((name) => parts.get(entryOf(name))?.text()));
  // Only the textures that came with the model are asked for.
  const mtl = libraries
    .join('\n')
    .replace(/^[ \t]*(map_\w+|bump|disp|norm)[ \t].*/gim, (line) =>
      textureFilesOf(line).some((name) => parts.has(entryOf(name))) ? line.replace(TEXTURE_LINE, '$1 $2') : '',
    );
  const loading = new Promise<void>((resolve) => (manager.onLoad = resolve));
  manager.itemStart('model');
  const loader = new OBJLoader(manager);
  const parsed = (mtl.trim() ? loader.setMaterials(new MTLLoader(manager).parse(mtl, '')) : loader).parse(text);
  manager.itemEnd('model');
  await loading;

  const converted = new Map<MeshPhongMaterial, MeshStandardMaterial>();
  const standard = (phong: MeshPhongMaterial): MeshStandardMaterial => {
    const { color, emissive, map, emissiveMap, alphaMap, normalMap, opacity, transparent, vertexColors, shininess } =
      phong;
    const own = {
      color,
      emissive,
      map,
      emissiveMap,
      alphaMap,
      normalMap,
      opacity,
      transparent,
      roughness: (2 / (shininess + 2)) ** 0.25,
    };
    if (!converted.has(phong))
      converted.set(
        phong,
        new MeshStandardMaterial({ ...PLAIN, vertexColors, ...((mtl.trim() || vertexColors) && own) }),
      );
    return converted.get(phong) as MeshStandardMaterial;
  };
  // A scene's solids have one material each, so a mesh with several is split.
  const meshes = parsed.children.flatMap((child) => {
    if (!(child instanceof Mesh)) return [];
    const { geometry, material } = child as Mesh<BufferGeometry, MeshPhongMaterial | MeshPhongMaterial[]>;
    if (!Array.isArray(material)) return new Mesh(geometry, standard(material));
    return geometry.groups.map(
      ({ start, count, materialIndex = 0 }) =>
        new Mesh(sliceOf(geometry, start, count), standard(material[materialIndex] as MeshPhongMaterial)),
    );
  });
  const group = new Group();
  for (const mesh of meshes) group.add(mesh);
  return group;
}

function sliceOf({ attributes }: BufferGeometry, start: number, count: number): BufferGeometry {
  const part = new BufferGeometry();
  for (const [name, { array, itemSize }] of Object.entries(attributes))
    part.setAttribute(
      name,
      new BufferAttribute(array.subarray(start * itemSize, (start + count) * itemSize), itemSize),
    );
  return part;
}
