// Validates a host and a port as people type them. Each function returns a message for the user, or nothing if all is
// well.

const IPV4 = /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/;
const NAME = /^(?=.{1,253}$)(\w([\w-]{0,61}\w)?(\.|$))+$/;
/** Resolvers read `192.168.1` and `010.0.0.1` as addresses, though not as the ones that they look like. */
const ENDS_IN_A_NUMBER = /(^|\.)(\d+|0x[\da-f]*)\.?$/i;

export function rangeFault(what: string, value: number, min: number, max: number): string | undefined {
  const fits = Number.isInteger(value) && value >= min && value <= max;
  return fits ? undefined : `${what} is ${value}. Give a whole number from ${min} to ${max}.`;
}

export function addressFault(host: string, port: number): string | undefined {
  const advice = "Give the controller's IPv4 address or name, such as 192.168.1.50 or wled.local.";
  if (host === '') return `There is no address. ${advice}`;
  const valid = ENDS_IN_A_NUMBER.test(host) ? IPV4.test(host) && !host.startsWith('0.') : NAME.test(host);
  if (valid) return rangeFault('The port', port, 1, 65_535);
  const extra = /[:/]/.test(host) ? ' Leave out http://, the port and any path.' : '';
  return `"${host.slice(0, 80)}" is not an address. ${advice}${extra}`;
}
