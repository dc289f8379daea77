// What can be added: the node types, the patch's subpatches and the library's, and which of them a loose wire could join.
import { definitionFor } from '../../core/compile/definitions';
import type { Catalog, Definition } from '../../core/node/definition';
import { spaced, titleOf } from '../../core/node/names';
import { copy } from '../../core/patch/copy';
import { SUBPATCH, emptyPatch, type Patch, type PatchNode } from '../../core/patch/schema';
import { canonical } from '../../core/patch/write';
import { valuesOf } from '../cards';
import type { Choice } from '../overlays';
import { familyOf, nameOf } from '../words';
import { fittingInputs, fittingOutputs, kindAt, portAt, type WireEnd, type SocketFit } from './wires';

/** Along the way of the picture. A family that is not named comes after these. */
const FAMILIES = [
  'subpatch',
  'input',
  'generator',
  'space',
  'colour',
  'image',
  'vision',
  'points',
  'force',
  'surface',
  'scene',
  'value',
  'logic',
  'control',
  'layout',
  'output',
];

export interface Offer {
  node: PatchNode;
  /** That node alone, with whatever it needs. */
  part: Patch;
  definition: Definition;
  /** Where the loose wire would join it. */
  fit?: SocketFit;
  fromLibrary?: boolean;
}

export interface OfferSources {
  catalog: Catalog;
  patch: Patch;
  scope: string;
  /** The library's patches that offer a subpatch. */
  shelved: readonly Patch[];
}

export function offersFor({ catalog, patch, scope, shelved }: OfferSources, loose?: WireEnd): Offer[] {
  const kind = loose?.side === 'output' ? kindAt(patch, catalog, loose) : undefined;
  const port = loose?.side === 'input' ? portAt(patch, catalog, loose) : undefined;
  const offer = (node: PatchNode, { subpatches, assets }: Partial<Patch> = {}): Offer[] => {
    const part = { ...emptyPatch(), nodes: { node }, ...(subpatches && { subpatches, assets }) };
    const definition = definitionFor(part, catalog, node);
    if (!definition || (!scope && definition.boundary)) return [];
    const [fit] = kind
      ? fittingInputs(kind, definition, valuesOf(node, definition))
      : port
        ? fittingOutputs(port, definition)
        : [];
    return fit || !loose ? [{ node, part, definition, fit }] : [];
  };
  const own = Object.entries(patch.subpatches ?? {}).map(([id, { title }]) => ({
    type: SUBPATCH + id,
    label: title || titleOf(id),
  }));
  // The newest comes first, and hides any other of its name.
  const saved = shelved
    .map((from) => ({ from, node: savedUse(from) }))
    .filter(({ node }, at, all) => all.findIndex((other) => isNamesake(other.node, node)) === at);
  const isSameInside = ({ offers = '', subpatches }: Patch): boolean =>
    canonical(subpatches?.[offers]) === canonical(patch.subpatches?.[offers]);
  const isSaved = (node: PatchNode): boolean =>
    saved.some((one) => isNamesake(one.node, node) && isSameInside(one.from));
  const rank = ({ node }: Offer): number => (FAMILIES.indexOf(familyOf(node.type)) + 1 || Infinity) as number;
  const indirect = ({ fit }: Offer): number => Math.sign(fit?.distance ?? 0);
  return [
    ...own.filter((node) => !isSaved(node)).flatMap((node) => offer(node, patch)),
    ...saved.flatMap(({ from, node }) => offer(node, from).map((found) => Object.assign(found, { fromLibrary: true }))),
    ...[...catalog].flatMap(([type, definition]) => offer(newNode(type, definition))),
  ].toSorted((a, b) => indirect(a) - indirect(b) || rank(a) - rank(b) || 0);
}

function newNode(type: string, { inputs }: Definition): PatchNode {
  const initial = Object.entries(inputs).flatMap(([name, port]) =>
    port.kind === 'number' && port.initial !== undefined ? [[name, port.initial]] : [],
  );
  return initial.length > 0 ? { type, params: Object.fromEntries(initial) } : { type };
}

/** The subpatch that a patch offers, under that patch's title and with the values that it gives it. */
function savedUse({ offers = '', title, nodes, subpatches }: Patch): PatchNode {
  const type = SUBPATCH + offers;
  const { params, beats, exposed, stoppedAt } = Object.values(nodes).find((node) => node.type === type) ?? {};
  return copy({
    type,
    label: title || subpatches?.[offers]?.title || titleOf(offers),
    params,
    beats,
    exposed,
    stoppedAt,
  });
}

function isNamesake(a: PatchNode, b: PatchNode): boolean {
  return a.type === b.type && a.label === b.label;
}

export function choiceOf(offer: Offer, take: (offer: Offer) => void): Choice {
  const { node, definition, fit, fromLibrary } = offer;
  const family = familyOf(node.type);
  return {
    title: nameOf(node),
    group: fit?.distance ? 'Also fits' : titleOf(family),
    hint: fit?.distance ? spaced(fit.name) : fromLibrary ? 'library' : undefined,
    doc: definition.doc || 'A subpatch.',
    aliases: [...definition.aliases, `${family} ${nameOf(node)}`],
    run: () => take(offer),
  };
}
