// The parts of three that every patch needs. Importing them from its index would also download all that only scenes
// use.
export { Camera } from 'three/src/cameras/Camera.js';
export * from 'three/src/constants.js';
export { BufferGeometry } from 'three/src/core/BufferGeometry.js';
export { RawShaderMaterial } from 'three/src/materials/RawShaderMaterial.js';
export { Mesh } from 'three/src/objects/Mesh.js';
export { Points } from 'three/src/objects/Points.js';
export { WebGLArrayRenderTarget } from 'three/src/renderers/WebGLArrayRenderTarget.js';
export { WebGLRenderer } from 'three/src/renderers/WebGLRenderer.js';
export { WebGLRenderTarget } from 'three/src/renderers/WebGLRenderTarget.js';
export { DataTexture } from 'three/src/textures/DataTexture.js';
export { DepthTexture } from 'three/src/textures/DepthTexture.js';
export { VideoFrameTexture } from 'three/src/textures/VideoFrameTexture.js';
export type { RenderTargetOptions } from 'three';
