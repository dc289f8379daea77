// The calendar, as an imported shader sees it.

export interface CodeDevices {
  /** Year, month and day, and the seconds since midnight: in local time, or in an exact run by the run's own clock. */
  date(): number[];
}

declare module '../../core/node/devices' {
  interface Devices extends CodeDevices {}
}
