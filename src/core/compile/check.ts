// Holds each node of a patch against its header. What fails becomes a diagnostic and is left out.
import type { Catalog, PointCount, CodeFault, Definition, PointCountOf } from '../node/definition';
import { titleOf } from '../node/names';
import { quote, readParam } from '../node/params';
import type { Values } from '../node/values';
import { mismatch } from '../node/wiring';
import { SUBPATCH, splitWire, type Nodes, type PatchNode } from '../patch/schema';
import { plainDefinition } from './definitions';
import { listOf, type Diagnostic, type ReportDiagnostic } from './diagnostics';
import type { Flat } from './flatten';
import type { CheckedNode, Graph, Wire } from './plan';
import { postOrder } from './post-order';

/** What running has shown about the artist's own code. */
export interface CodeRecord {
  /** What the driver said against its present text, by id. */
  refused?: ReadonlyMap<string, CodeFault>;
  /** The last version that ran, by identity. It stands in while the present one is at fault. */
  good?: ReadonlyMap<string, Definition>;
}

/** The graph lists nodes by identity and wires in header order, so nothing later depends on their order or nesting. */
export function check(
  { nodes, identities }: Flat,
  catalog: Catalog,
  report: ReportDiagnostic,
  code: CodeRecord = {},
): Graph {
  const graph = new Map<string, CheckedNode>();
  for (const [id, identity] of [...identities].toSorted(([, a], [, b]) => (a < b ? -1 : 1))) {
    const node = nodes[id] as PatchNode;
    const written = plainDefinition(catalog, node);
    if (!written) {
      const lack = node.type.startsWith(SUBPATCH)
        ? `The patch has no subpatch ${quote(node.type.slice(SUBPATCH.length))}`
        : `This Fieldwork has no node of type ${quote(node.type)}`;
      const message = `${lack}. Its settings and wires are kept.`;
      report({ node: id, severity: 'error', message });
      continue;
    }
    const fault = written.fault ?? code.refused?.get(id);
    const good = fault && code.good?.get(identity);
    const standIn = good !== written && good?.specialise === written.specialise ? good : undefined;
    if (fault) report(codeDiagnostic(id, written, fault, standIn !== undefined));
    const definition = standIn ?? written;
    // Values and wires that half-typed code has no port for are kept, and are no news.
    const values = checkParams(id, node, definition, fault ? () => {} : report);
    const wires = checkWires(id, node, definition, nodes, catalog, fault ? () => {} : report);
    graph.set(id, {
      id,
      identity,
      type: node.type,
      definition,
      values,
      wires,
      depths: node.depths ?? {},
      beats: node.beats ?? [],
      bypassed: node.bypass === true,
      stoppedAt: stoppedAtOf(node),
      broken: fault && !standIn,
    });
  }
  const pointWires = ({ wires }: CheckedNode): Wire[] => [...wires.values()].filter(({ kind }) => kind === 'points');
  // A node may hand on the points that it is given, so those are counted first.
  const sources = (node: CheckedNode): CheckedNode[] => pointWires(node).flatMap((wire) => graph.get(wire.node) ?? []);
  const ordered = postOrder(graph.values(), sources);
  // The second round settles the wires that close a loop.
  for (const node of [...ordered, ...ordered])
    for (const wire of pointWires(node)) wire.pointCount = pointCountOf(graph.get(wire.node), wire.output);
  return graph;
}

export function stoppedAtOf({ stoppedAt }: PatchNode): number | undefined {
  return typeof stoppedAt === 'number' ? stoppedAt : undefined;
}

/** How many points are wired to an input: 1 for a field, and 0 for a value or for nothing. */
export function fedTo({ wires }: CheckedNode, input: string): number {
  const wire = wires.get(input);
  return wire?.pointCount?.count ?? Number(wire?.kind === 'field');
}

export function pointCountOf(node: CheckedNode | undefined, output: string): PointCount | undefined {
  const given: PointCountOf = (input) => node?.wires.get(input)?.pointCount ?? { count: 0, weight: 0 };
  return node?.definition.pointCount?.(node.values, given)[output];
}

function codeDiagnostic(node: string, { inputs }: Definition, fault: CodeFault, standsIn: boolean): Diagnostic {
  const { input, line, message } = fault;
  const port = inputs[input];
  const numbered = line !== undefined && port?.kind === 'text' && port.code !== 'line';
  const place =
    input === 'code' ? numbered && `Line ${line}:` : `${titleOf(input)}${numbered ? `, line ${line}` : ''}:`;
  const parts = [place, message, standsIn && 'The last good version keeps running.'];
  return { node, severity: 'error', message: parts.filter(Boolean).join(' '), at: { input, line } };
}

export function checkParams(id: string, node: PatchNode, definition: Definition, report: ReportDiagnostic): Values {
  const values: Values = {};
  for (const [name, port] of Object.entries(definition.inputs)) {
    const { value, problem } = readParam(port, node.params?.[name]);
    values[name] = value;
    if (problem) report({ node: id, severity: problem.severity, message: `${name} ${problem.message}.` });
  }
  const message = definition.check?.(values);
  if (message) report({ node: id, severity: 'error', message });
  for (const name of Object.keys(node.params ?? {})) {
    if (name in definition.inputs) continue;
    const ignored = `There is no parameter ${quote(name)}, so it is ignored. ${listOf('inputs', definition.inputs)}`;
    report({ node: id, severity: 'warning', message: ignored });
  }
  return values;
}

function checkWires(
  id: string,
  node: PatchNode,
  definition: Definition,
  nodes: Nodes,
  catalog: Catalog,
  report: ReportDiagnostic,
): Map<string, Wire> {
  const refuse = (message: string): void => report({ node: id, severity: 'error', message });
  for (const name of Object.keys(node.inputs ?? {})) {
    if (name in definition.inputs) continue;
    refuse(`A wire leads to ${quote(name)}, which is not an input. ${listOf('inputs', definition.inputs)}`);
  }
  const wires = new Map<string, Wire>();
  for (const [name, port] of Object.entries(definition.inputs)) {
    const stored = node.inputs?.[name];
    if (stored === undefined) continue;
    const from = splitWire(stored);
    const type = Object.hasOwn(nodes, from.node) ? nodes[from.node]?.type : undefined;
    if (type === undefined) {
      refuse(`${name} is wired to ${quote(from.node)}, but the patch has no such node.`);
      continue;
    }
    // A placeholder already says what is wrong with it.
    const outputs = catalog.get(type)?.outputs;
    if (!outputs) continue;
    const kind = outputs[from.output]?.kind;
    if (!kind) {
      refuse(`${name} is wired to ${quote(stored)}, but that node has no such output. ${listOf('outputs', outputs)}`);
      continue;
    }
    const cause = mismatch(kind, port);
    if (cause) refuse(`${name} ${cause}, so the wire from ${quote(stored)} is ignored.`);
    else wires.set(name, { ...from, kind, early: outputs[from.output]?.early });
  }
  return wires;
}
