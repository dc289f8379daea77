import alea from 'alea';
import { AS_GPU, expect, glsl, patchOf, test } from '../../support/lab';

const SLICES = 4;
/** What a phone may offer. It has a GPU, so uniforms reach its pixels directly. */
const PHONE = { ...AS_GPU, filtersFloat: false, limits: { samplers: 16, uniformVectors: 224 } };

async function headersOf(lab) {
  return JSON.parse(await lab.call('headers'));
}

const givesField = ({ outputs }) => outputs.out?.kind === 'field';

/** Each node reads earlier ones, into its fields and now and then into a number. Feedback reads any. */
function randomGraph(headers, seed, size) {
  const random = alea(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const usable = headers.filter(
    (header) => givesField(header) && /^(generator|space|colour|image)\//.test(header.type),
  );
  const nodes = { n0: glsl('vec4(0.5 + 0.4 * sin(p * 3.0 + p.yzx * 2.0 + t), 0.9)') };
  for (let index = 1; index < size; index++) {
    const { type, inputs } = pick(usable);
    const node = { type, params: {}, inputs: {} };
    for (const [name, port] of Object.entries(inputs)) {
      const first = Object.keys(node.inputs).length === 0;
      const from = port.delayed ? random() * size : first ? index - 1 : random() * index;
      if (port.kind === 'field' || (port.rate === 'varying' && (first || random() < 0.12)))
        node.inputs[name] = `n${Math.floor(from)}.out`;
      else if (port.kind === 'choice') node.params[name] = pick(port.options);
      else if (port.kind === 'number' && !port.integer && random() < 0.5)
        node.params[name] = port.default + random() * 0.3 * (port.slider[1] - port.default);
    }
    nodes[`n${index}`] = node;
  }
  return nodes;
}

for (let slice = 0; slice < SLICES; slice++) {
  test(
    `random graphs give the same pixels with every cut, some, or none (${slice + 1})`,
    { tag: slice > 0 ? '@slow' : [] },
    async ({ lab }) => {
      const headers = await headersOf(lab);
      let cuts = 0;
      let compared = 0;
      for (let seed = 100 * slice; compared < 5; seed++) {
        const nodes = randomGraph(headers, seed, 9);
        const draw = (options) => lab.picture(nodes, 'n8.out', { frames: 3, ...options });
        const whole = await draw({});
        // A flat picture would agree with anything.
        if (new Set(whole.data).size < 50) continue;
        compared++;
        const some = Object.keys(nodes).filter((_, index) => (index + seed) % 3 === 0);
        for (const options of [{ cut: 'all' }, { cut: some, device: { relayVectors: 0 } }]) {
          expect((await draw(options)).maxDifference(whole), `seed ${seed}`).toBeLessThan(1e-4);
          cuts += (await lab.status()).passes.filter(({ reason }) => reason === 'forced').length;
        }
      }
      expect(cuts).toBeGreaterThan(20);
    },
  );

  test(
    `every node compiles with each of its choices, and with a field in every input (${slice + 1})`,
    { tag: '@slow' },
    async ({ lab }) => {
      const headers = (await headersOf(lab)).filter((header) =>
        Object.values(header.outputs).some(({ kind }) => kind === 'field'),
      );
      for (const { type, inputs, outputs } of headers.filter((_, index) => index % SLICES === slice)) {
        const ports = Object.entries(inputs);
        const wires = Object.fromEntries(
          ports.filter(([, { rate }]) => rate === 'varying').map(([name]) => [name, 'ramp.out']),
        );
        const longest = Math.max(1, ...ports.map(([, { options }]) => options?.length ?? 0));
        const fields = Object.keys(outputs).filter((name) => outputs[name].kind === 'field');
        for (let turn = 0; turn <= Math.max(longest, fields.length); turn++) {
          const params = Object.fromEntries(
            ports
              .filter(([, { options }]) => options)
              .map(([name, { options }]) => [name, options[turn % options.length]]),
          );
          const nodes = { ramp: glsl('vec4(p, 0.7)'), node: { type, params, inputs: turn > 0 ? wires : {} } };
          const picture = await lab.picture(nodes, `node.${fields[turn % fields.length]}`, {
            stage: [16, 8],
            device: turn % 2 ? PHONE : {},
          });
          expect(picture.data.every(Number.isFinite), `${type} ${JSON.stringify(params)}`).toBe(true);
        }
      }
    },
  );
}

test('cuts that a device forces leave the picture as it was', async ({ lab }) => {
  const nodes = { m0: { type: 'generator/rings' } };
  for (let index = 1; index <= 6; index++) {
    nodes[`g${index}`] = { type: 'generator/oscillator', params: { angle: 25 * index } };
    nodes[`r${index}`] = { type: 'image/raster', inputs: { source: `g${index}.out` } };
    nodes[`m${index}`] = { type: 'colour/mix', inputs: { a: `m${index - 1}.out`, b: `r${index}.out` } };
  }
  const whole = await lab.picture(nodes, 'm6.out');
  const cut = await lab.picture(nodes, 'm6.out', { device: { limits: { samplers: 3 } } });
  expect((await lab.status()).passes.map(({ reason }) => reason)).toContain('samplers');
  expect(cut.maxDifference(whole)).toBeLessThan(1e-6);
});

test('a field in a number varies it over the picture, and an angle turns alike from a field or a value', async ({
  lab,
}) => {
  const turned = (more) =>
    lab.picture(
      { thirty: glsl('vec4(vec3(p.x > 0.0 ? 30.0 : 0.0), 1.0)'), bands: { type: 'generator/oscillator', ...more } },
      'bands.out',
    );
  const wired = await turned({ inputs: { angle: 'thirty.out' } });
  const set = await turned({ params: { angle: 30 } });
  const plain = await turned({});
  expect([wired.at(1, 0.6), wired.at(-1, 0.6)]).toBeNear([set.at(1, 0.6), plain.at(-1, 0.6)], 0.005);
  expect(set.at(1, 0.6)).not.toBeNear(plain.at(1, 0.6), 0.1);
});

test('turning a knob changes the picture and compiles nothing', async ({ lab }) => {
  await lab.open(patchOf({ rings: { type: 'generator/rings', params: { speed: 0 } } }, 'rings.out'));
  const before = await lab.read();
  const { compiled } = await lab.status();
  for (const frequency of [1, 2, 5]) await lab.set('rings', { frequency });
  await lab.step();
  expect((await lab.read()).meanDifference(before)).toBeGreaterThan(0.1);
  expect((await lab.status()).compiled).toBe(compiled);
});
