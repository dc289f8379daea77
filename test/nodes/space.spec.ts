import { expect, glsl, test } from '../support/lab';

/** Where in its source a node looks for each point, on a stage from -2 to 2 across. */
async function origins(lab, type, params, points, by?) {
  const nodes = {
    place: glsl('vec4(p, 1.0)'),
    ...(by && { by: glsl(by) }),
    it: { type, params, inputs: { source: 'place.out', ...(by && { by: 'by.out' }) } },
  };
  return (await lab.sample(nodes, 'it.out', points)).map((colour) => colour.slice(0, 3));
}

/** Each is a behaviour, its parameters, a point, and the point of the source that appears there. */
const CASES = {
  'space/transform': [
    ['leaves a field alone by default', {}, [0.1, 0.2, 0.3], [0.1, 0.2, 0.3]],
    ['moves the picture along its vector', { move: [1, 2, 3] }, [1, 2, 3], [0, 0, 0]],
    ['turns anticlockwise', { rotate: 90 }, [0, 1, 0.5], [1, 0, 0.5]],
    ['tilts its right side towards z', { tilt: 90 }, [0, 0.5, 1], [1, 0.5, 0]],
    ['tilts before it turns', { tilt: 90, rotate: 90 }, [-0.5, 0, 1], [1, 0.5, 0]],
    ['grows in all three axes', { scale: 2 }, [1, 1, 1], [0.5, 0.5, 0.5]],
    ['stretches and flips before it turns', { stretch: [2, 1, -1], rotate: 90 }, [0, 2, 1], [1, 0, -1]],
    ['keeps its pivot still', { pivot: [1, 1, 1], scale: 3, rotate: 40, move: [1, 0, 0] }, [2, 1, 1], [1, 1, 1]],
    ['stays finite at no size', { scale: 0 }, [0, 0, 0], [0, 0, 0]],
  ],
  'space/repeat': [
    ['shrinks the stage evenly', {}, [0.1, 0.2, 0.3], [0.3, 0.6, 0.9]],
    ['copies along every axis', {}, [4 / 3 + 0.1, -2 / 3, 2 / 3], [0.3, 0, 0]],
    ['fits whole tiles, and keeps z = 0', { columns: 2, rows: 4, layers: 2 }, [1, 0.25, 0], [0, 0, 0]],
    ['slides every other row', { offset: 0.25 }, [1 / 3, 0, 0], [0, 0, 0]],
    ['leaves the rows between', { offset: 0.25 }, [0, 2 / 3, 0], [0, 0, 0]],
    ['flips every other copy', { columns: 2, rows: 2, mirror: true }, [0.25, -0.25, 0], [1.5, 0.5, 0]],
  ],
  'space/mirror': [
    ['keeps the right', {}, [0.5, 0.2, 0.3], [0.5, 0.2, 0.3]],
    ['reflects it on the left', {}, [-0.5, 0.2, 0.3], [0.5, 0.2, 0.3]],
    ['turns and moves', { angle: 90, centre: [0, 0.5, 0] }, [0.2, 0, 0], [0.2, 1, 0]],
    ['reflects in z', { tilt: 90 }, [-0.5, 0.2, -0.3], [-0.5, 0.2, 0.3]],
  ],
  'space/kaleidoscope': [
    ['keeps its wedge', {}, [1, 0.2, 0.3], [1, 0.2, 0.3]],
    ['reflects it', {}, [1, -0.2, 0.3], [1, 0.2, 0.3]],
    ['repeats it on each side', { sides: 4 }, [-0.2, 1, 0], [1, 0.2, 0]],
    ['cuts it at an angle', { angle: 90 }, [1, 0, 0], [0, 1, 0]],
    ['turns the pattern', { rotate: 45 }, [1, 1, 0], [Math.SQRT2, 0, 0]],
    ['is finite at its centre', { centre: [1, 1, 0] }, [1, 1, 0.5], [1, 1, 0.5]],
  ],
  'space/polar': [
    ['keeps the top of the stage at the top', {}, [0, 1, 0.3], [0, 1, 0.3]],
    ['wraps the right to the right', {}, [0.5, 0, 0], [1, 0, 0]],
    ['puts the bottom in the middle', {}, [0, 0, 0], [0, -1, 0]],
    ['grows, turns and moves', { radius: 2, rotate: 90, centre: [1, 0, 0] }, [-1, 0, 0], [0, 1, 0]],
    ['unwraps', { mode: 'unwrap' }, [1, 0, 0.3], [0.5, 0, 0.3]],
    ['unwraps any disc', { mode: 'unwrap', radius: 2, rotate: 90, centre: [1, 0, 0] }, [0, 1, 0], [-1, 0, 0]],
  ],
  'space/pixelate': [
    ['takes the middle of a block', { size: 0.5 }, [0.1, -0.1, 0.4], [0.25, -0.25, 0.5]],
    ['keeps the plane of the screen', { size: 0.5 }, [0.4, -0.4, -0.2], [0.25, -0.25, 0]],
    ['stretches its blocks', { size: 0.5, stretch: [2, 0, 1] }, [0.1, 0.123, 0], [0.5, 0.123, 0]],
    ['moves its grid', { size: 0.5, centre: [0.2, 0, 0] }, [0.1, 0.1, 0], [-0.05, 0.25, 0]],
    ['does nothing at no size', { size: 0 }, [0.1, 0.2, 0.3], [0.1, 0.2, 0.3]],
  ],
};

for (const [type, cases] of Object.entries(CASES)) {
  for (const [behaviour, params, point, origin] of cases) {
    test(`${type} ${behaviour}`, async ({ lab }) => {
      expect(await origins(lab, type, params, [point])).toBeNear(origin);
    });
  }
}

test.describe('displace', () => {
  /** How far the picture moves. */
  const push = async (lab, params, by?) =>
    (await origins(lab, 'space/displace', { amount: 2, ...params }, [[0, 0, 0]], by))[0].map((part) => -part);

  test('pushes along x, y and z by channels about the mid level', async ({ lab }) => {
    const by = 'vec4(1.0, 0.5, 0.25, 1.0)';
    expect(await push(lab, {}, by)).toBeNear([1, 0, -0.5]);
    expect(await push(lab, { mid: 0, axes: [1, -1, 0] }, by)).toBeNear([2, -1, 0]);
  });

  test('pushes one way by brightness', async ({ lab }) => {
    expect(await push(lab, { mode: 'brightness', angle: 90 }, 'vec4(1.0)')).toBeNear([0, 1, 0]);
    expect(await push(lab, { mode: 'brightness', tilt: 90 }, 'vec4(vec3(0.0), 1.0)')).toBeNear([0, 0, -1]);
  });

  test('takes brightness as an angle', async ({ lab }) => {
    expect(await push(lab, { mode: 'angle' }, 'vec4(vec3(0.25), 1.0)')).toBeNear([0, 2, 0]);
    expect(await push(lab, { mode: 'angle', angle: 90 }, 'vec4(vec3(0.25), 1.0)')).toBeNear([-2, 0, 0]);
  });

  for (const mode of ['channels', 'brightness', 'angle']) {
    test(`by ${mode} does nothing while unwired or transparent`, async ({ lab }) => {
      expect(await push(lab, { mode })).toBeNear([0, 0, 0]);
      expect(await push(lab, { mode }, 'vec4(vec3(1.0), 0.0)')).toBeNear([0, 0, 0]);
    });
  }
});
