// A deck of 200 clips and 20 patches, of which two play behind a kaleidoscope, against those two alone.
import { assetFileOf } from '../../src/core/browser/asset-file';
import { clip, held, patchOf, screen, setOf } from '../features/deck/sets';
import { node } from '../support/nodes';
import { numberedClip } from '../support/numbered-clips';
import { decoders, meterOf } from '../support/page-meter';
import { atMost, ours, race, requireMoving } from './race';

const CLIPS = 200;
const PATCHES = 20;
const stage = [960, 540];
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Noise through a palette. No two share a program. */
function animation(index) {
  const ramp = ['dusk', 'ember', 'lagoon', 'aurora', 'glacier', 'neon', 'moss', 'patina'][index % 8];
  const nodes = {
    noise: node('generator/noise', { kind: 'fractal', octaves: 3 + (index >> 3) }),
    colour: node('colour/palette', { ramp }, { source: 'noise' }),
  };
  return patchOf({ ...nodes, screen: screen('colour') }, { stage });
}

export async function deck() {
  const files = [];
  for (let index = 0; index < 4; index++) files.push(await numberedClip(index + 1, { size: stage, frames: 120 }));
  // Each slot opens its file by itself, so a few files serve as well as two hundred.
  const assets = async (name) => assetFileOf(name, files[Number(name.slice(4)) % files.length]);
  const after = (source) => ({ fold: node('space/kaleidoscope', {}, { source }), screen: screen('fold') });
  const deckOf = (clips, patches) => {
    const slots = [
      ...Array.from({ length: clips }, (_, at) => [`clip${at}`, clip(`clip${at}`, at + 1)]),
      ...Array.from({ length: patches }, (_, at) => [`patch${at}`, held(animation(at), at + 1, 2)]),
    ];
    return setOf(
      Object.fromEntries(slots),
      { layers: 2, slot1: 1, slot2: 1, blend2: 'screen' },
      { stage, nodes: after('deck') },
    );
  };
  const blend = node('colour/blend', { mode: 'screen' }, { base: 'clip', layer: 'patch' });
  const { screen: _, ...plain } = animation(0).nodes;
  const patches = {
    all: deckOf(CLIPS, PATCHES),
    two: deckOf(1, 1),
    wired: patchOf({ clip: clip('clip0', 1), patch: held(animation(0), 2), blend, ...after('blend') }, { stage }),
    fused: patchOf(
      {
        clip: clip('clip0', 1),
        ...plain,
        patch: node('colour/tint', {}, { source: 'colour' }),
        blend,
        ...after('blend'),
      },
      { stage },
    ),
  };
  const contenders = {};
  for (const [name, patch] of Object.entries(patches)) {
    let meter;
    const contender = await ours(patch, { assets, before: (gl) => (meter = meterOf(gl)) });
    const { scheduler, features } = contender;
    const startedAt = performance.now();
    for (let calm = 0; calm < 20; calm = features.deck.runner?.unprepared === 0 ? calm + 1 : 0) {
      scheduler.frame(0);
      await pause(4);
    }
    if (name === 'all')
      console.info(`the deck was prepared in ${((performance.now() - startedAt) / 1000).toFixed(0)} s`);
    requireMoving(name, contender);
    contenders[name] = { ...contender, meter };
  }
  const ratio = await race(contenders, { rounds: 21, frames: 4 });
  const memory = (a, b) => contenders[a].meter.textureBytes / contenders[b].meter.textureBytes;
  const rows = ['two', 'wired'].flatMap((other) => {
    const name = other === 'two' ? 'a deck of those 2 alone' : 'those 2 as nodes, blended';
    return [
      atMost(`deck: frame time of 220 slots / ${name}`, ratio('all', other), 1.15),
      atMost(`deck: texture memory of 220 slots / ${name}`, memory('all', other), 1.5),
    ];
  });
  console.info(
    `against the patch's nodes fused into the same pass: time ${ratio('all', 'fused').toFixed(2)}, memory ${memory('all', 'fused').toFixed(2)}`,
  );

  const { all, ...others } = contenders;
  for (const { scheduler } of Object.values(others)) scheduler.dispose();
  await pause(200);
  const { links } = all.meter;
  decoders.most = decoders.open;
  const [{ layers }] = all.features.deck.runner.holders;
  let late = 0;
  for (const [layer, count] of [
    [1, CLIPS],
    [2, PATCHES],
  ])
    for (let column = 1; column <= count; column++) {
      all.show.press(`deck.slot${layer}.${column}`, 1);
      all.frame();
      if (layers[layer - 1].isWaiting) late++;
      // Each clip is given the time to open its decoder, and to play from it.
      const { player } = layers[layer - 1].current;
      for (let frame = 0; frame < 2; frame++) {
        all.gpu.finish();
        do await pause(4);
        while (player.isBusy);
        all.frame();
      }
    }
  return [
    ...rows,
    atMost('deck: programs linked by launching each slot in turn', all.meter.links - links, 0),
    atMost('deck: the most decoders open meanwhile', decoders.most, 3),
    atMost('deck: launches that did not show in the next frame', late, 0),
  ];
}
