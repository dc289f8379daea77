// The time of the week, for the Schedule node.
import type { RuntimeFeature, RuntimeContext } from '../../core/browser/feature';

export interface ScheduleDevices {
  /** In local time, from the start of Monday. An offline render has none. */
  minuteOfWeek?(): number;
}

declare module '../../core/node/devices' {
  interface Devices extends ScheduleDevices {}
}

export function startSchedule({ exact }: RuntimeContext): RuntimeFeature<ScheduleDevices> {
  return { devices: exact ? {} : { minuteOfWeek } };
}

function minuteOfWeek(): number {
  const now = new Date();
  return (((now.getDay() + 6) % 7) * 24 + now.getHours()) * 60 + now.getMinutes();
}
