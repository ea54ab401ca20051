/** The time of day on a 24-hour clock, as in Traffic, with the date unless that is today. */
export function whenOf(time: number | string): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, {
    dateStyle: isToday ? undefined : 'medium',
    timeStyle: 'medium',
    hourCycle: 'h23',
  });
}
