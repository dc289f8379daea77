// xLights custom models: a grid of node numbers, counted from 1, in an XML attribute.
import { XMLParser } from 'fast-xml-parser';
import type { Vector } from '../../../../core/node/values';
import { LIMITS, megabytes } from '../../../../core/patch/limits';
import { Refusal, messageOf } from '../../../../core/patch/refusal';
import { quoted } from '../../cells';
import { checkSlots, type LayoutReading } from './file';
import { isRecord } from './json';

/** The XML parser takes some tens of bytes of memory for each byte that it reads. */
const MOST_XML_BYTES = 16 * 1024 * 1024;

interface Model {
  readonly tag: string;
  readonly attributes: Partial<Record<string, string>>;
}

type PlaceNode = (node: number, position: Vector) => void;

export function readXlights(text: string, name: string): LayoutReading {
  const { CustomModel: grid = '', CustomModelCompressed: list = '' } = customModel(text, name).attributes;
  const positions = new Map<number, Vector>();
  let repeats = false;
  const place: PlaceNode = (node, position) => {
    if (node === 0) return;
    checkSlots(node, name);
    const earlier = positions.get(node);
    if (earlier) repeats = true;
    if (!earlier || (position[2] - earlier[2] || position[1] - earlier[1] || position[0] - earlier[0]) < 0) {
      positions.set(node, position);
    }
  };
  if (list.trim()) readList(list, name, place);
  else readGrid(grid, name, place);
  return {
    format: 'xlights',
    leds: Array.from(positions, ([node, position]) => ({ index: node - 1, position })),
    up: '-y',
    notes: repeats ? ['A node that is in several cells was placed in the first.'] : [],
  };
}

function readGrid(grid: string, name: string, place: PlaceNode): void {
  for (const [z, layer] of grid.split('|').entries()) {
    for (const [y, row] of layer.split(';').entries()) {
      for (const [x, cell] of row.split(',').entries()) {
        const node = cell.trim();
        if (/^\d+$/.test(node)) place(Number(node), [x, y, z]);
        else if (node !== '' && node !== '-1') {
          const where = `layer ${z + 1}, row ${y + 1}, column ${x + 1}`;
          throw new Refusal(`${name} ${where}: expected a node number but found ${quoted(node)}.`);
        }
      }
    }
  }
}

function readList(list: string, name: string, place: PlaceNode): void {
  for (const [entry] of list.matchAll(/[^;\s][^;]*/g)) {
    const cells = entry.split(',', 5).map((cell) => cell.trim());
    if (cells.length < 3 || cells.length > 4 || !cells.every((cell) => /^\d{1,15}$/.test(cell))) {
      throw new Refusal(`${name}: expected node, row, column in CustomModelCompressed but found ${quoted(entry)}.`);
    }
    const [node = 0, row = 0, column = 0, layer = 0] = cells.map(Number);
    place(node, [column, row, layer]);
  }
}

function customModel(text: string, name: string): Model {
  const models = modelsIn(parseXml(text, name));
  const custom = models.filter(({ tag, attributes }) => tag === 'custommodel' || attributes.DisplayAs === 'Custom');
  const [model] = custom;
  if (model && custom.length === 1) return model;
  if (model) throw new Refusal(`${name} holds ${custom.length} custom models. Export the one you want from xLights.`);
  const [other] = models;
  if (!other) throw new Refusal(`${name} is XML, but not an xLights model.`);
  const kind = quoted(other.attributes.DisplayAs ?? other.tag.replace(/(?<=.)model$/, ''));
  throw new Refusal(
    `${name} is an xLights ${kind} model, which holds settings and no positions. In xLights, export it as a custom model.`,
  );
}

/** An exported model is the root, or stands in a list of models. What a model contains is not searched. */
function modelsIn(elements: unknown): Model[] {
  if (!Array.isArray(elements)) return [];
  return elements.filter(isRecord).flatMap(({ ':@': attributes = {}, ...element }) => {
    const [tag = '', children] = Object.entries(element)[0] ?? [];
    if (!/model$/i.test(tag)) return modelsIn(children);
    return [{ tag: tag.toLowerCase(), attributes: attributes as Model['attributes'] }];
  });
}

function parseXml(text: string, name: string): unknown {
  if (text.length > MOST_XML_BYTES) {
    throw new Refusal(`${name} is ${megabytes(text.length)}; the limit for XML is ${megabytes(MOST_XML_BYTES)}.`);
  }
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    processEntities: false,
    maxNestedTags: LIMITS.nesting,
  });
  try {
    return parser.parse(text);
  } catch (error) {
    throw new Refusal(`${name} is cut short or is not valid XML: ${quoted(messageOf(error))}.`);
  }
}
