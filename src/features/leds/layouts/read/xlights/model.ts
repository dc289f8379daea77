// One xLights model's settings, under their present names or those of older files.
import type { Vector } from '../../../../../core/node/values';
import { Refusal } from '../../../../../core/patch/refusal';
import { quoted } from '../../../cells';
import { decimal, checkSlots } from '../file';
import type { XmlElement } from './xml';

/** An exported model may leave out `DisplayAs`, and then its tag tells its kind. */
const KINDS_BY_TAG: Readonly<Record<string, string>> = {
  archesmodel: 'Arches',
  circlemodel: 'Circle',
  cubemodel: 'Cube',
  custommodel: 'Custom',
  iciclemodel: 'Icicles',
  matrixmodel: 'Matrix',
  multipointmodel: 'MultiPoint',
  polylinemodel: 'Poly Line',
  spheremodel: 'Sphere',
  starmodel: 'Star',
  treemodel: 'Tree',
};

export class XlightsModel {
  readonly name: string;
  /** As the file has it, such as "Tree 360". */
  readonly displayAs: string;
  /** For messages: the file and the model. */
  readonly where: string;
  readonly #attributes: XmlElement['attributes'];

  constructor({ tag, attributes }: XmlElement, fileName: string) {
    this.#attributes = attributes;
    this.displayAs = attributes.DisplayAs ?? KINDS_BY_TAG[tag] ?? tag.replace(/(?<=.)model$/, '');
    this.name = attributes.name?.trim() || this.displayAs;
    this.where = `${fileName}, model ${quoted(this.name)}`;
  }

  get kind(): string {
    return /Matrix|Tree/.exec(this.displayAs)?.[0] ?? this.displayAs;
  }

  /** Whether each light has a colour of its own. */
  get hasPixels(): boolean {
    return this.text('StringType', 'RGB Nodes').endsWith(' Nodes');
  }

  get channelsPerNode(): number {
    const type = this.text('StringType', 'RGB Nodes');
    if (/Single Color|Strobes/.test(type)) return 1;
    return /^(?:4 Channel |3 Channel )?([RGBW]{3,5})\b/.exec(type)?.[1]?.length ?? 3;
  }

  get startsLeft(): boolean {
    return this.text('Dir') !== 'R';
  }

  get startsAtBottom(): boolean {
    return this.text('StartSide', 'B') === 'B';
  }

  /** The first of these attributes, separated by spaces, that has a value. */
  text(names: string, fallback = ''): string {
    return (
      names
        .split(' ')
        .map((name) => this.#attributes[name]?.trim())
        .find(Boolean) ?? fallback
    );
  }

  flag(name: string): boolean {
    return /^(true|1)$/i.test(this.text(name));
  }

  number(names: string, fallback = 0): number {
    const text = this.text(names);
    return text ? this.#parse(text, names) : fallback;
  }

  numbers(names: string, fallback = ''): number[] {
    return this.text(names, fallback)
      .split(',')
      .filter((part) => part.trim())
      .map((part) => this.#parse(part.trim(), names));
  }

  /** A whole number from 0 up to the limit of LEDs. */
  count(names: string, fallback = 1): number {
    const count = Math.trunc(this.number(names, fallback));
    if (count < 0) throw new Refusal(`${this.where}: ${names.split(' ')[0]} is negative.`);
    checkSlots(count, this.where);
    return count;
  }

  /** The attributes that end in X, Y and Z. */
  vector(prefix: string, fallback: number): Vector {
    return [
      this.number(`${prefix}X`, fallback),
      this.number(`${prefix}Y`, fallback),
      this.number(`${prefix}Z`, fallback),
    ];
  }

  /** Like `Array.from`, once the length is known to be within the limit. */
  times<Item>(length: number, item: (index: number) => Item): Item[] {
    checkSlots(length, this.where);
    return Array.from({ length }, (_, index) => item(index));
  }

  #parse(text: string, names: string): number {
    const value = decimal(text);
    if (Number.isNaN(value))
      throw new Refusal(`${this.where}: ${names.split(' ')[0]} must be a number, not ${quoted(text)}.`);
    return value;
  }
}
