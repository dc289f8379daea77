// The elements of an XML file, with their attributes.
import { XMLParser } from 'fast-xml-parser';
import { megabytes, LIMITS } from '../../../../../core/patch/limits';
import { Refusal, messageOf } from '../../../../../core/patch/refusal';
import { quoted } from '../../../cells';
import { isRecord } from '../json';

/** The XML parser takes some tens of bytes of memory for each byte that it reads. */
const MOST_XML_BYTES = 16 * 1024 * 1024;
const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

export interface XmlElement {
  /** In lower case. */
  readonly tag: string;
  readonly attributes: Partial<Record<string, string>>;
  readonly children: readonly XmlElement[];
  readonly text: string;
}

function unescaped(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|apos);/g, (_, entity: string) => ENTITIES[entity] ?? '');
}

export function parseXml(text: string, name: string): XmlElement[] {
  if (text.length > MOST_XML_BYTES)
    throw new Refusal(`${name} is ${megabytes(text.length)}; the limit for XML is ${megabytes(MOST_XML_BYTES)}.`);
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    // Entities that a file defines for itself can be made to expand without end.
    processEntities: false,
    attributeValueProcessor: (_, value) => unescaped(value),
    parseTagValue: false,
    maxNestedTags: LIMITS.nesting,
  });
  try {
    return elementsOf(parser.parse(text));
  } catch (error) {
    throw new Refusal(`${name} is cut short or is not valid XML: ${quoted(messageOf(error))}.`);
  }
}

/** Finds elements at any depth, but not inside one that was found. */
export function findElements(elements: readonly XmlElement[], tag: RegExp): XmlElement[] {
  return elements.flatMap((element) => (tag.test(element.tag) ? element : findElements(element.children, tag)));
}

function elementsOf(parsed: unknown): XmlElement[] {
  if (!Array.isArray(parsed)) return [];
  return parsed.filter(isRecord).map(({ ':@': attributes = {}, ...element }) => {
    const [tag = '', children] = Object.entries(element)[0] ?? [];
    return {
      tag: tag.toLowerCase(),
      attributes: attributes as XmlElement['attributes'],
      children: elementsOf(children),
      text: unescaped(Array.isArray(children) ? children.map((child) => child['#text'] ?? '').join('') : '').trim(),
    };
  });
}
