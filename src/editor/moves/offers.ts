// What can be added: node types, and the patch's and the library's subpatches, filtered by what a wire could join.
import { definitionFor } from '../../core/compile/definitions';
import type { Catalog, Definition } from '../../core/node/definition';
import { spaced, titleOf, nameOf } from '../../core/node/names';
import { valuesOf } from '../../core/node/params';
import { copy } from '../../core/patch/copy';
import { SUBPATCH, emptyPatch, type Patch, type PatchNode } from '../../core/patch/schema';
import { isInSubpatch } from '../../core/patch/subpatches';
import { canonical } from '../../core/patch/write';
import type { Choice } from '../overlays';
import { familyOf } from '../words';
import { fittingInputs, fittingOutputs, kindAt, portAt, type WireEnd, type SocketFit } from './wires';

/** In the order of the signal's flow, from source to output. A family that is not listed comes after these. */
const FAMILY_ORDER = [
  'subpatch',
  'input',
  'generator',
  'space',
  'colour',
  'image',
  'distance',
  'growth',
  'vision',
  'points',
  'force',
  'surface',
  'scene',
  'finish',
  'value',
  'logic',
  'control',
  'set',
  'layout',
  'output',
];

export interface Offer {
  node: PatchNode;
  /** A patch of that node alone, with the subpatches and assets that it needs. */
  part: Patch;
  definition: Definition;
  /** The port by which the node would connect to the anchor socket. */
  fit?: SocketFit;
  fromLibrary?: boolean;
}

interface OfferSources {
  catalog: Catalog;
  patch: Patch;
  scope: string;
  /** The library's patches that offer a subpatch. */
  libraryPatches: readonly Patch[];
}

/** With an `anchor`, returns only the nodes that can be wired to that socket. */
export function offersFor({ catalog, patch, scope, libraryPatches }: OfferSources, anchor?: WireEnd): Offer[] {
  const kind = anchor?.side === 'output' ? kindAt(patch, catalog, anchor) : undefined;
  const port = anchor?.side === 'input' ? portAt(patch, catalog, anchor) : undefined;
  const offer = (node: PatchNode, { subpatches, assets }: Partial<Patch> = {}): Offer[] => {
    const part = { ...emptyPatch(), nodes: { node }, ...(subpatches && { subpatches, assets }) };
    const definition = definitionFor(part, catalog, node);
    if (!definition || (definition.boundary && !isInSubpatch(patch, scope))) return [];
    const [fit] = kind
      ? fittingInputs(kind, definition, valuesOf(node, definition))
      : port
        ? fittingOutputs(port, definition)
        : [];
    return fit || !anchor ? [{ node, part, definition, fit }] : [];
  };
  const own = Object.entries(patch.subpatches ?? {}).map(([id, { title }]) => ({
    type: SUBPATCH + id,
    label: title || titleOf(id),
  }));
  // The newest saved subpatch comes first, and hides any other of the same name.
  const saved = libraryPatches
    .map((from) => ({ from, node: savedInstance(from) }))
    .filter(({ node }, at, all) => all.findIndex((other) => hasSameTypeAndLabel(other.node, node)) === at);
  const matchesOpenPatch = ({ offers = '', subpatches }: Patch): boolean =>
    canonical(subpatches?.[offers]) === canonical(patch.subpatches?.[offers]);
  const isSaved = (node: PatchNode): boolean =>
    saved.some((entry) => hasSameTypeAndLabel(entry.node, node) && matchesOpenPatch(entry.from));
  const rank = ({ node }: Offer): number => (FAMILY_ORDER.indexOf(familyOf(node.type)) + 1 || Infinity) as number;
  const indirect = ({ fit }: Offer): number => Math.sign(fit?.distance ?? 0);
  return [
    ...own.filter((node) => !isSaved(node)).flatMap((node) => offer(node, patch)),
    ...saved.flatMap(({ from, node }) => offer(node, from).map((found) => Object.assign(found, { fromLibrary: true }))),
    ...[...catalog].flatMap(([type, definition]) => offer(newNode(type, definition))),
  ].toSorted((a, b) => indirect(a) - indirect(b) || rank(a) - rank(b) || 0);
}

function newNode(type: string, { inputs }: Definition): PatchNode {
  const initial = Object.entries(inputs).flatMap(([name, port]) =>
    'initial' in port && port.initial !== undefined ? [[name, port.initial]] : [],
  );
  return initial.length > 0 ? { type, params: Object.fromEntries(initial) } : { type };
}

/** An instance of the subpatch that a library patch offers, with that patch's title and parameter values. */
function savedInstance({ offers = '', title, nodes, subpatches }: Patch): PatchNode {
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

function hasSameTypeAndLabel(a: PatchNode, b: PatchNode): boolean {
  return a.type === b.type && a.label === b.label;
}

export function choiceOf(offer: Offer, onChoose: (offer: Offer) => void): Choice {
  const { node, definition, fit, fromLibrary } = offer;
  const family = familyOf(node.type);
  return {
    title: nameOf(node),
    group: fit?.distance ? 'Also fits' : titleOf(family),
    hint: fit?.distance ? spaced(fit.name) : fromLibrary ? 'library' : undefined,
    doc: definition.doc || 'A subpatch.',
    nodeType: node.type,
    aliases: [...definition.aliases, `${family} ${nameOf(node)}`],
    run: () => onChoose(offer),
  };
}
