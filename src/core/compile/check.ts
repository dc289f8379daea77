// Validates each node of a patch against its header. Whatever is invalid becomes a diagnostic and is left out.
import type { Catalog, PointCount, CodeFault, Definition, PointCountOf } from '../node/definition';
import { titleOf } from '../node/names';
import { quote, readParam } from '../node/params';
import type { Values } from '../node/values';
import { whyIncompatible } from '../node/wiring';
import { SUBPATCH, splitWire, type Nodes, type PatchNode } from '../patch/schema';
import { plainDefinition } from './definitions';
import { describePorts, type Diagnostic, type ReportDiagnostic } from './diagnostics';
import type { FlatPatch } from './flatten';
import type { CheckedNode, Graph, Wire } from './plan';
import { postOrder } from './post-order';

/** What the runtime has found out about user-written shader code. */
export interface CodeStatus {
  /** The driver's error for each node's current code, by node id. */
  refused?: ReadonlyMap<string, CodeFault>;
  /** Each node's last definition that ran, by identity. It is used while the current code has a fault. */
  lastGood?: ReadonlyMap<string, Definition>;
}

/**
 * The graph lists nodes by identity and wires in header order, so that later stages do not depend on how the patch
 * orders or nests them.
 */
export function check(
  { nodes, identities }: FlatPatch,
  catalog: Catalog,
  report: ReportDiagnostic,
  code: CodeStatus = {},
  loop?: number,
): Map<string, CheckedNode> {
  const graph = new Map<string, CheckedNode>();
  for (const [id, identity] of [...identities].toSorted(([, a], [, b]) => (a < b ? -1 : 1))) {
    const node = nodes[id] as PatchNode;
    const current = plainDefinition(catalog, node);
    if (!current) {
      const missing = node.type.startsWith(SUBPATCH)
        ? `The patch has no subpatch ${quote(node.type.slice(SUBPATCH.length))}`
        : `This Fieldwork has no node of type ${quote(node.type)}`;
      const message = `${missing}. Its settings and wires are kept.`;
      report({ node: id, severity: 'error', message });
      continue;
    }
    const fault = current.fault ?? code.refused?.get(id);
    const lastGood = fault && code.lastGood?.get(identity);
    const fallback = lastGood !== current && lastGood?.specialise === current.specialise ? lastGood : undefined;
    if (fault) report(codeDiagnostic(id, current, fault, fallback !== undefined));
    const definition = fallback ?? current;
    // Half-typed code may lack ports for some stored values and wires. Those are kept, and not reported.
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
      broken: fault && !fallback,
      loop,
    });
  }
  const pointWires = ({ wires }: CheckedNode): Wire[] => [...wires.values()].filter(({ kind }) => kind === 'points');
  // A node's point count may depend on those of its inputs, so sources are counted first.
  const sources = (node: CheckedNode): CheckedNode[] => pointWires(node).flatMap((wire) => graph.get(wire.node) ?? []);
  const ordered = postOrder(graph.values(), sources);
  // The second round resolves the wires that close a loop.
  for (const node of [...ordered, ...ordered])
    for (const wire of pointWires(node)) wire.pointCount = pointCountOf(graph.get(wire.node), wire.output);
  markReadOutputs(graph);
  markDistances(graph);
  return graph;
}

export function markReadOutputs(graph: Graph): void {
  for (const { wires } of graph.values())
    for (const { node, output } of wires.values()) {
      const source = graph.get(node);
      if (source) (source.readOutputs ??= new Set()).add(output);
    }
}

/** Follows each solid through the nodes that only move or choose it. */
function markDistances(graph: Graph): void {
  const fieldWires = ({ wires }: CheckedNode): Wire[] => [...wires.values()].filter(({ kind }) => kind === 'field');
  const sources = (node: CheckedNode): CheckedNode[] => fieldWires(node).flatMap((wire) => graph.get(wire.node) ?? []);
  const givesDistance = ({ definition, wires }: CheckedNode, output: string): boolean | undefined => {
    if (definition.stretch) return wires.get('source')?.isDistance;
    const fields = [...wires].filter(
      ([input]) => definition.keepsDistance && definition.inputs[input]?.kind === 'field',
    );
    return fields.length > 0 ? fields.every(([, wire]) => wire.isDistance) : definition.outputs[output]?.distance;
  };
  for (const node of postOrder(graph.values(), sources))
    for (const wire of fieldWires(node)) {
      const source = graph.get(wire.node);
      if (source && givesDistance(source, wire.output)) wire.isDistance = true;
    }
}

export function stoppedAtOf({ stoppedAt }: PatchNode): number | undefined {
  return typeof stoppedAt === 'number' ? stoppedAt : undefined;
}

/** How many points are wired to an input: 1 for a field or a rule, and 0 for a value or for nothing. */
export function pointCountInto({ wires }: CheckedNode, input: string): number {
  const wire = wires.get(input);
  return wire?.pointCount?.count ?? Number(wire?.kind === 'field' || wire?.kind === 'rule');
}

export function pointCountOf(node: CheckedNode | undefined, output: string): PointCount | undefined {
  const countOfInput: PointCountOf = (input) => node?.wires.get(input)?.pointCount ?? { count: 0, weight: 0 };
  return node?.definition.pointCount?.(node.values, countOfInput)[output];
}

function codeDiagnostic(node: string, { inputs }: Definition, fault: CodeFault, hasFallback: boolean): Diagnostic {
  const { input, line, message } = fault;
  const port = inputs[input];
  const showsLine = line !== undefined && port?.kind === 'text' && port.code !== 'line';
  const location =
    input === 'code'
      ? showsLine && `Line ${line}:`
      : `${port?.title ?? titleOf(input)}${showsLine ? `, line ${line}` : ''}:`;
  const parts = [location, message, hasFallback && 'The last good version keeps running.'];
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
    if (Object.hasOwn(definition.inputs, name)) continue;
    const ignored = `There is no parameter ${quote(name)}, so it is ignored. ${describePorts('inputs', definition.inputs)}`;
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
    if (Object.hasOwn(definition.inputs, name)) continue;
    refuse(`A wire leads to ${quote(name)}, which is not an input. ${describePorts('inputs', definition.inputs)}`);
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
    // A source of an unknown type has its own diagnostic already.
    const outputs = catalog.get(type)?.outputs;
    if (!outputs) continue;
    const kind = outputs[from.output]?.kind;
    if (!kind) {
      refuse(
        `${name} is wired to ${quote(stored)}, but that node has no such output. ${describePorts('outputs', outputs)}`,
      );
      continue;
    }
    const cause = whyIncompatible(kind, port);
    if (cause) refuse(`${name} ${cause}, so the wire from ${quote(stored)} is ignored.`);
    else wires.set(name, { ...from, kind, early: outputs[from.output]?.early });
  }
  return wires;
}
