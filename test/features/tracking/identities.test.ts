import { expect, test } from 'vitest';
import { duetAt } from '../../../src/features/media/stand-in-poses';
import { BODY, BODY_JOINT, swapped } from '../../../src/features/tracking/detection';
import { Identities } from '../../../src/features/tracking/identities';
import { RECORDED, person } from './recorded';

const xOf = ({ detection }) => detection.places[BODY_JOINT.pelvis][0];
const numbersFromLeft = ({ present }) => present.toSorted((a, b) => xOf(a) - xOf(b)).map(({ number }) => number);

/** Returns a function that shows these people for some seconds, ten pictures to a second. */
function stage(most = 6) {
  const identities = new Identities(BODY, most);
  let picture = 0;
  return (seconds, peopleAt) => {
    for (let count = 0; count < 10 * seconds; count++) identities.update(peopleAt(count / 10), picture++ / 10);
    return identities;
  };
}

test.each([
  ['as they were recorded', 1, (detection) => detection],
  ['at a third of the rate', 3, (detection) => detection],
  ['dressed alike', 1, (detection) => ({ ...detection, appearance: Array(9).fill(0.5) })],
])('two dancers who cross twice keep their numbers, %s', (_, every, dressed) => {
  const identities = new Identities(BODY, 6);
  const orders = new Set();
  for (const [picture, detections] of RECORDED.duet.pictures.entries()) {
    if (picture % every > 0) continue;
    identities.update(detections.map(dressed), picture / 10);
    const [first, second] = duetAt(picture / 10).map(({ spine }) => spine[0][0]);
    expect(identities.present.map(({ entrance }) => entrance)).toEqual([1, 2]);
    if (Math.abs(first - second) < 0.5) continue;
    expect(numbersFromLeft(identities)).toEqual(first > second ? [1, 2] : [2, 1]);
    orders.add(first > second);
  }
  expect(orders.size).toBe(2);
});

test('those who leave and return have their numbers again, from whichever side, and a stranger gets another', () => {
  const show = stage();
  expect(numbersFromLeft(show(1, () => [person(-1, 0.2), person(1, 0.8)]))).toEqual([1, 2]);
  expect(show(20, () => []).present).toEqual([]);
  expect(numbersFromLeft(show(1, () => [person(-1, 0.82)]))).toEqual([2]);
  expect(numbersFromLeft(show(1, () => [person(-1, 0.82), person(0, 0.5)]))).toEqual([2, 3]);
  expect(numbersFromLeft(show(1, () => [person(-1, 0.82), person(0, 0.5), person(1, 0.17)]))).toEqual([2, 3, 1]);
});

test('with room for two, a newcomer takes the number of one who has gone, and never of one who is there', () => {
  const show = stage(2);
  show(1, () => [person(-1, 0.2), person(1, 0.8)]);
  const { present } = show(2, () => [person(0, 0.5), person(-1, 0.2), person(1, 0.8)]);
  expect(present.map(xOf)).toEqual([-1, 1].map((x) => expect.closeTo(x)));
  expect(numbersFromLeft(show(2, () => [person(0, 0.5), person(-1, 0.2)]))).toEqual([1, 2]);
});

test('one missed picture is no exit, and one doubtful sighting is no entrance', () => {
  const show = stage();
  const doubtful = person(1, 0.9, { scores: Array(15).fill(0.3) });
  show(1, () => [person(-1)]);
  expect(show(0.1, () => [doubtful]).present).toMatchObject([{ entrance: 1 }]);
  expect(show(1, () => [person(-1)]).present).toMatchObject([{ entrance: 1 }]);
  expect(show(0.2, () => [person(-1), doubtful]).present).toHaveLength(2);
});

test('a moment’s confusion of left and right is undone, and a lasting one is believed', () => {
  const show = stage();
  const turned = { ...person(0), places: swapped(person(0).places, BODY.sides.flat()) };
  show(1, () => [person(0)]);
  expect(show(0.1, () => [turned]).present[0].detection.places).toEqual(person(0).places);
  expect(show(0.5, () => [turned]).present[0].detection.places).toEqual(turned.places);
});
