// One red square in each format of model, by the names of its files.
import draco from 'draco3d';
import { PNG } from 'pngjs';
import { createDefaultContainer, write } from 'three/addons/libs/ktx-parse.module.js';

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];
const positions = Float32Array.from(CORNERS.flatMap(([x, y]) => [x, y, 0]));
const vertices = Buffer.from(positions.buffer);
const RED = { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0 } };
const embedded = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
const requiring = (name) => ({ extensionsUsed: [name], extensionsRequired: [name] });
const textured = { pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } };

function gltf(more) {
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [RED],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 72 }],
    buffers: [{ byteLength: 72, uri: embedded(vertices) }],
    ...more,
  });
}

function redPng(alpha = 255) {
  const png = new PNG({ width: 1, height: 1 });
  png.data.set([255, 0, 0, alpha]);
  return PNG.sync.write(png);
}

async function dracoSquare() {
  const { Encoder, Mesh, MeshBuilder, DracoInt8Array, POSITION } = await draco.createEncoderModule({});
  const mesh = new Mesh();
  const builder = new MeshBuilder();
  const encoded = new DracoInt8Array();
  builder.AddFacesToMesh(mesh, 2, Uint32Array.of(0, 1, 2, 3, 4, 5));
  builder.AddFloatAttributeToMesh(mesh, POSITION, 6, 3, positions);
  const bytes = Uint8Array.from({ length: new Encoder().EncodeMeshToDracoBuffer(mesh, encoded) }, (_, at) =>
    encoded.GetValue(at),
  );
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } };
  return gltf({
    ...requiring('KHR_draco_mesh_compression'),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0, extensions }] }],
    accessors: [{ componentType: 5126, count: 4, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri: embedded(bytes) }],
  });
}

/** A UASTC block for each colour, from the top down: five bits that say it is of one colour, and then red, green, blue and alpha. */
function ktx2Of(...colours) {
  const blocks = Buffer.alloc(16 * colours.length);
  for (const [at, colour] of colours.entries())
    blocks.writeBigUInt64LE(0x17n | (BigInt(Buffer.from([...colour, 255]).readUInt32LE()) << 5n), 16 * at);
  const container = Object.assign(createDefaultContainer(), {
    pixelWidth: 4,
    pixelHeight: 4 * colours.length,
    levelCount: 1,
    levels: [{ levelData: blocks, uncompressedByteLength: blocks.length }],
  });
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: 166,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [
      {
        bitOffset: 0,
        bitLength: 127,
        channelType: 0,
        samplePosition: [0, 0, 0, 0],
        sampleLower: 0,
        sampleUpper: 0xffffffff,
      },
    ],
  });
  return write(container);
}

/** The square, with a KTX2 texture whose upper half has one colour and whose lower half another. */
export function twoToneSquare(upper, lower) {
  const uvs = Buffer.from(Float32Array.from(CORNERS.flatMap(([x, y]) => [(1 + x) / 2, (1 - y) / 2])).buffer);
  const { accessors, bufferViews, buffers } = JSON.parse(gltf({}));
  return gltf({
    ...requiring('KHR_texture_basisu'),
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    accessors: [...accessors, { bufferView: 1, componentType: 5126, count: 6, type: 'VEC2' }],
    bufferViews: [...bufferViews, { buffer: 1, byteLength: uvs.length }],
    buffers: [...buffers, { byteLength: uvs.length, uri: embedded(uvs) }],
    materials: [textured],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
    images: [{ uri: embedded(ktx2Of(upper, lower)) }],
  });
}

export async function redSquares() {
  const plyHeader =
    'element vertex 6\nproperty float x\nproperty float y\nproperty float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nelement face 2\nproperty list uchar int vertex_indices';
  const specular = { diffuseFactor: [1, 0, 0, 1], specularFactor: [0, 0, 0], specularGlossinessTexture: { index: 0 } };
  return {
    parts: {
      'm.gltf': gltf({
        buffers: [{ byteLength: 72, uri: 'the%20mesh.bin' }],
        materials: [textured],
        textures: [{ source: 0 }],
        images: [{ uri: 'skin/red.png' }],
      }),
      'the mesh.bin': vertices,
      'red.png': redPng(),
    },
    draco: { 'm.gltf': await dracoSquare() },
    ktx2: {
      'm.gltf': gltf({
        ...requiring('KHR_texture_basisu'),
        materials: [textured],
        textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
        images: [{ uri: 'red.ktx2' }],
      }),
      'red.ktx2': ktx2Of([255, 0, 0]),
    },
    specularGlossiness: {
      'm.gltf': gltf({
        ...requiring('KHR_materials_pbrSpecularGlossiness'),
        materials: [{ extensions: { KHR_materials_pbrSpecularGlossiness: specular } }],
        textures: [{ source: 0 }],
        images: [{ uri: embedded(redPng(100)) }],
      }),
    },
    obj: {
      'm.obj': `mtllib m.mtl\n${CORNERS.map(([x, y]) => `v ${x} ${y} 0\n`).join('')}vt 0 0\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 4/1 5/1 6/1`,
      'm.mtl': 'newmtl a\nKd 1 0 0\nnewmtl b\nKd 1 1 1\nmap_Kd -s 1 1 1 C:\\art\\red.png\nmap_Bump lost.png',
      'red.png': redPng(),
    },
    ply: {
      'm.ply': `ply\nformat ascii 1.0\n${plyHeader}\nend_header\n${CORNERS.map(([x, y]) => `${x} ${y} 0 255 0 0\n`).join('')}3 0 1 2\n3 3 4 5\n`,
    },
  };
}

/** It stands upright along z, as a printer's models do, and has no colour. */
export function squareStl() {
  const facet = (corners) =>
    `facet normal 0 0 0\nouter loop\n${corners.map(([x, z]) => `vertex ${x} 0 ${z}\n`).join('')}endloop\nendfacet\n`;
  return `solid s\n${facet(CORNERS.slice(0, 3))}${facet(CORNERS.slice(3))}endsolid s\n`;
}
