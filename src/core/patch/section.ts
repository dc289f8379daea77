// How one key of a patch, or of a node, is declared. Reading, writing, merging and comparing all go by these declarations.
import * as v from 'valibot';
import { fields } from './rules';

/** How concurrent edits to an object merge. For a key that is not covered here, the last writer wins. */
export interface Merge {
  /** Keys whose values are merged recursively. */
  parts?: Record<string, Merge>;
  /** How the value under any other key merges. */
  each?: Merge;
  /** As `each`, for entries that two people can make at once under one key. What both made is kept, as one entry. */
  joined?: Pick<Merge, 'parts'>;
  /** The object stays in the patch even when it is empty. */
  required?: boolean;
  /** The value is a list of names, which merges as a set. */
  list?: boolean;
  /** The value is a node, some of whose parameters merge as text. */
  node?: boolean;
  /** The value is the nodes that a node holds. Most nodes hold none, and need no place for them. */
  heldNodes?: boolean;
}

export interface Section<Schema extends v.GenericSchema = v.GenericSchema> {
  schema: Schema;
  /** With `whole`, the last writer wins. */
  merge: Merge | 'whole';
  /**
   * How a change is listed in "what changed": as one value, as a line for each key, as entries that are each labelled
   * with the word `entry`, or not at all. With `within`, the entries lie under that key, and the other keys get a line each.
   */
  changes: 'whole' | 'by key' | { entry: string; within?: string } | 'unlisted';
  /** The maximum number of entries. */
  limit?: number;
  /** Formats the value for people, where the default would be unclear. */
  describe?(value: v.InferOutput<Schema>): string;
  /**
   * Rewrites the section's addresses in place when nodes move. `moved` returns an address's replacements, or an empty
   * list if it is unchanged.
   */
  readdress?(value: NonNullable<v.InferOutput<Schema>>, moved: (address: string) => string[]): void;
  /** For a section with entries that belong to nodes, by address. They are copied, pasted and deleted with those. */
  nodeEntries?: {
    read(value: NonNullable<v.InferOutput<Schema>>): Record<string, unknown> | undefined;
    /** Returns the section with the entry added. It may change `value` in place. */
    add(value: v.InferOutput<Schema>, address: string, entry: unknown): v.InferOutput<Schema>;
  };
}

/** By key, in the order in which they are written. */
export type Sections = Readonly<Record<string, Section>>;

/** The object that a table of sections describes. */
export type Described<Table extends Sections> = v.InferOutput<
  v.ObjectSchema<{ -readonly [Key in keyof Table]: Table[Key]['schema'] }, undefined>
>;

/** Without `rules`, the section is one value that is replaced and compared whole. An object must give `rules`. */
export function section<Schema extends v.GenericSchema<Single | undefined>>(schema: Schema): Section<Schema>;
export function section<Schema extends v.GenericSchema>(
  schema: Schema,
  rules: Omit<Section<Schema>, 'schema'>,
): Section<Schema>;
export function section(schema: v.GenericSchema, rules?: Omit<Section, 'schema'>): Section {
  return { schema, merge: 'whole', changes: 'whole', ...rules };
}

type Single = string | number | boolean | readonly (string | number)[];

export function schemaOf<Table extends Sections>(table: Table): v.GenericSchema<Described<Table>> {
  return fields(Object.fromEntries(Object.entries(table).map(([key, { schema }]) => [key, schema]))) as never;
}

/** How the keys that are not replaced whole merge. */
export function mergesOf(table: Sections): Record<string, Merge> {
  return Object.fromEntries(
    Object.entries(table).flatMap(([key, { merge }]) => (merge === 'whole' ? [] : [[key, merge]])),
  );
}
