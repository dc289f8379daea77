// The keys of a node, and the sections that every patch can have. Features declare more, and an app joins them into a format.
import * as v from 'valibot';
import { LIMITS } from './limits';
import { fields, flag, sha256, finite, within, text, pair, keyed } from './rules';
import { section, schemaOf, mergesOf, type Merge, type Sections, type Described } from './section';

/** The stage of a patch that states none. */
export const DEFAULT_STAGE: readonly [number, number] = [1024, 512];
export const LOOP_SECONDS = { min: 0.1, max: 3600 };

const BY_KEY = { merge: {}, changes: 'by key' } as const;
const AS_SET = { merge: { list: true }, changes: 'whole' } as const;
const UNLISTED = { merge: 'whole', changes: 'unlisted' } as const;

const wireRule = 'must be a wire such as "noise.out"';
const names = v.optional(v.array(text, 'must be a list of parameter names'));
const nodeId = v.pipe(
  text,
  v.regex(/^[^./]{1,128}$/, 'is not a usable id: use 1 to 128 characters without "." or "/"'),
);

export interface Nodes {
  [id: string]: Described<typeof NODE_KEYS>;
}

const nodesSchema: v.GenericSchema<Nodes> = v.lazy((): v.GenericSchema<never> => keyedNodes as never);

/** The hash of a patch depends on the order of these. */
export const NODE_KEYS = {
  type: section(text),
  label: section(v.optional(text)),
  at: section(v.optional(pair(within(-LIMITS.canvasReach, LIMITS.canvasReach, false), 'must be [x, y]')), UNLISTED),
  /** The node does nothing, and passes its main input through. */
  bypass: section(v.optional(flag)),
  /** Not validated here. The compiler checks each value against the node's header. */
  params: section(v.optional(keyed(text, v.unknown())), BY_KEY),
  /** Input name to `nodeId.output`. */
  inputs: section(v.optional(keyed(text, v.pipe(v.string(wireRule), v.excludes('/', wireRule)))), BY_KEY),
  /** Inputs whose wire is scaled by this and added to the parameter, instead of replacing it. */
  depths: section(v.optional(keyed(text, finite)), BY_KEY),
  /** Rates and durations that are stated in beats rather than seconds. */
  beats: section(names, AS_SET),
  /** Parameters that show on the node, and in the controls view. */
  exposed: section(names, AS_SET),
  /**
   * The phase that the node had reached when its speed went to 0. A subpatch's node holds the phases of its inner
   * nodes, by id.
   */
  stoppedAt: section(v.optional(v.union([finite, keyed(text, finite)], 'must be a number, or numbers by id')), {
    merge: 'whole',
    changes: 'whole',
  }),
  /** The key of the node's state and random numbers, where that is not its id. See `identityPart`. */
  identity: section(
    v.optional(v.pipe(text, v.regex(/^[^.]{0,4096}$/, 'must be at most 4096 characters, without "."'))),
    UNLISTED,
  ),
  /** For a node that holds a whole patch: that patch's other sections. They are not validated until they are used. */
  sections: section(v.optional(keyed(text, v.unknown())), { merge: 'whole', changes: 'by key' }),
  /** The nodes that it holds, and runs by itself. See `Traits.holds`. */
  nodes: section(v.optional(nodesSchema), UNLISTED),
};

const keyedNodes = keyed(nodeId, schemaOf(NODE_KEYS));

/** Held nodes merge one by one for this many levels, which reaches those of a patch in a deck's slot. */
export const MERGED_LEVELS = 2;

function nodeMerge(levels: number): Merge {
  const held = levels > 0 && { nodes: { each: nodeMerge(levels - 1), heldNodes: true } };
  return { node: true, parts: { ...mergesOf(NODE_KEYS), ...held } };
}

/** Changes to nodes are listed one by one, apart from the sections. */
const nodes = section(keyedNodes, {
  merge: { each: nodeMerge(MERGED_LEVELS), required: true },
  changes: 'unlisted',
  limit: LIMITS.nodes,
});

/** The hash of a patch depends on the order of these too. */
export const SUBPATCH_KEYS = { title: section(v.optional(text)), nodes, doc: section(v.optional(text)) };

const ancestor = fields({ title: v.optional(text), author: v.optional(text), hash: v.optional(sha256) });

/** These are written before the sections of features. */
const LEADING = {
  title: section(v.optional(text)),
  /** One line on what the patch is. */
  about: section(v.optional(text)),
  author: section(v.optional(text), UNLISTED),
  /** The patches that this one was remixed from, the nearest first. Each is looked up by `hashOfPatch`. */
  ancestry: section(
    v.optional(
      v.pipe(
        v.array(ancestor, 'must be a list'),
        v.maxLength(LIMITS.ancestors, `must list at most ${LIMITS.ancestors} patches`),
      ),
    ),
    UNLISTED,
  ),
  stage: section(v.optional(pair(within(1, LIMITS.stageSide, true, 'pixels'), 'must be [width, height]')), {
    merge: 'whole',
    changes: 'whole',
    describe: (size = DEFAULT_STAGE) => size.join(' × '),
  }),
  /** The seconds after which whatever moves by a phase is back where it began. */
  loop: section(v.optional(within(LOOP_SECONDS.min, LOOP_SECONDS.max, false, 'seconds')), {
    merge: 'whole',
    changes: 'whole',
    describe: (seconds) => (seconds ? `${seconds} s` : 'none'),
  }),
  nodes,
  /** The id of a subpatch that every other patch can add, as long as this patch is in the library. */
  offers: section(v.optional(text)),
  /** Groups of nodes that can be used many times. The inlets and outlets of each are its ports, by their ids. */
  subpatches: section(v.optional(keyed(nodeId, schemaOf(SUBPATCH_KEYS))), {
    merge: { each: { parts: mergesOf(SUBPATCH_KEYS) } },
    changes: { entry: 'Subpatch' },
    limit: LIMITS.subpatches,
  }),
  /** It follows the MIDI device that `clock` names, or the node that `sound` names. `sendTo` is a MIDI device. */
  tempo: section(
    v.optional(
      fields({ bpm: v.optional(finite), clock: v.optional(text), sound: v.optional(text), sendTo: v.optional(text) }),
    ),
    {
      ...BY_KEY,
      readdress(tempo, moved) {
        if (tempo.sound) tempo.sound = moved(tempo.sound)[0] ?? tempo.sound;
      },
    },
  ),
};

/** These are written last. */
const TRAILING = {
  /** Media by the SHA-256 of its content. One with a `path` lies in a media folder instead, and its key is arbitrary. */
  assets: section(
    v.optional(keyed(sha256, fields({ name: text, type: text, path: v.optional(text), size: v.optional(finite) }))),
    {
      merge: {},
      changes: { entry: 'File' },
      limit: LIMITS.assets,
    },
  ),
  /** The nearest ancestor in full, if the sender chose to include it. It is not validated until it is used. */
  parent: section(v.optional(v.unknown()), UNLISTED),
};

export type CoreSections = typeof LEADING & typeof TRAILING;

/** All that an app knows of how a patch is stored. */
export interface PatchFormat {
  sections: Sections;
  schema: v.GenericSchema;
}

export function patchFormat(featureSections: Sections): PatchFormat {
  const sections = { ...LEADING, ...featureSections, ...TRAILING };
  return { sections, schema: schemaOf(sections) };
}
