// Tumbling blocks, written directly in three and Rapier: the same bodies, lights and shadow, and the blocks instanced.
import { ColliderDesc, CoefficientCombineRule, RigidBodyDesc, World, init } from '@dimforge/rapier3d-compat';
import * as three from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

const RING = 12;
const LAYERS = 14;
const UP = new three.Vector3(0, 1, 0);
const ONE = new three.Vector3(1, 1, 1);

function bodiesIn(world) {
  const add = (body, collider, friction, bounce) => {
    const rigid = world.createRigidBody(body.setCcdEnabled(true));
    collider.setFriction(friction).setFrictionCombineRule(CoefficientCombineRule.Min);
    world.createCollider(collider.setRestitution(bounce).setRestitutionCombineRule(CoefficientCombineRule.Max), rigid);
    return rigid;
  };
  add(RigidBodyDesc.fixed().setTranslation(0, -0.5, 0), ColliderDesc.cuboid(200, 0.5, 200), 1, 0);
  const blocks = Array.from({ length: RING * LAYERS }, (_, index) => {
    const layer = Math.floor(index / RING);
    const turn = new three.Quaternion().setFromAxisAngle(UP, ((30 * (index % RING) + 15 * layer) * Math.PI) / 180);
    const place = new three.Vector3(0, 0.12 + 0.24 * layer, 1.15).applyQuaternion(turn);
    const body = RigidBodyDesc.dynamic()
      .setTranslation(...place)
      .setRotation(turn);
    return add(body, ColliderDesc.cuboid(0.23, 0.12, 0.12), 0.4, 0.2);
  });
  const shot = RigidBodyDesc.dynamic().setTranslation(-11, 0.7, 0.05).setLinvel(4.6, 3.8, 0);
  const ball = add(shot.setAngvel({ x: 0, y: 0, z: -5.236 }), ColliderDesc.ball(0.7).setDensity(3), 0.4, 0.3);
  return { blocks, ball };
}

export async function blocksByHand([width, height]) {
  await init();
  const world = new World({ x: 0, y: -3.2, z: 0 });
  const { blocks, ball } = bodiesIn(world);

  const renderer = new three.WebGLRenderer({ antialias: true });
  renderer.setSize(width, height, false);
  renderer.shadowMap.enabled = true;
  const camera = new three.PerspectiveCamera(32, width / height);
  const tower = new three.InstancedMesh(
    new RoundedBoxGeometry(0.46, 0.24, 0.24, 1, 0.022),
    new three.MeshStandardMaterial({ roughness: 0.3 }),
    blocks.length,
  );
  tower.frustumCulled = false;
  for (const index of blocks.keys()) tower.setColorAt(index, new three.Color().setHSL(0.6 + index / 320, 1, 0.6));
  const brass = new three.MeshStandardMaterial({ color: '#ffcf70', metalness: 0.75, roughness: 0.25 });
  const sphere = new three.Mesh(new three.SphereGeometry(0.7), brass);
  const floor = new three.Mesh(new three.BoxGeometry(400, 1, 400), new three.MeshLambertMaterial({ color: '#4a4478' }));
  floor.position.y = -0.5;
  for (const mesh of [tower, sphere, floor]) mesh.castShadow = mesh.receiveShadow = true;
  const key = Object.assign(new three.SpotLight('#ffe6c8', 785, 0, 0.506, 0.8), { castShadow: true });
  key.position.set(-6, 10, 6);
  const rim = new three.DirectionalLight('#6f8cff', 1.7);
  rim.position.set(4, 1.6, -4);
  const fill = new three.HemisphereLight('#9aa4ff', '#6a3c68', 1.3);
  const scene = new three.Scene().add(tower, sphere, floor, key, rim, fill);
  scene.background = new three.Color('#17143a');
  scene.fog = new three.FogExp2('#17143a', 0.035);

  const matrix = new three.Matrix4();
  const place = new three.Vector3();
  const turn = new three.Quaternion();
  const sliding = [];
  let steps = 0;
  const frame = () => {
    // Rapier has one friction, and the patch's blocks have a static and a kinetic one.
    for (const [index, block] of blocks.entries()) {
      const isSliding = place.copy(block.linvel()).length() > 0.02;
      if (isSliding !== sliding[index]) block.collider(0).setFriction(isSliding ? 0.4 : 0.6);
      sliding[index] = isSliding;
    }
    world.step();
    for (const [index, block] of blocks.entries()) {
      const { x, y, z, w } = block.rotation();
      tower.setMatrixAt(index, matrix.compose(place.copy(block.translation()), turn.set(x, y, z, w), ONE));
    }
    tower.instanceMatrix.needsUpdate = true;
    sphere.position.copy(ball.translation());
    camera.position.set(0, 3.9, 10).applyAxisAngle(UP, 0.4 - steps++ / 1000);
    camera.lookAt(0, 1.1, 0);
    renderer.render(scene, camera);
  };
  return { gl: renderer.getContext(), frame, blocks };
}
