/** `YYYY-MM-DD` in the user's time zone. */
export function localDay(at: string | number): string {
  const date = new Date(at);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
