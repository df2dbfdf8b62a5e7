/** Viewers accept this much before a PDF's header, and after its end marker. */
const SLACK_BYTES = 1024;

const asText = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

/** Whether a file starts as a PDF does. Markup or prose that only mentions the header does not count. */
export function isPdf(bytes: Uint8Array): boolean {
  return /^[\s\0\xef\xbb\xbf]*%PDF-|^[^<]*%PDF-\d\.\d\s[\s\S]*\d\sobj\b/.test(asText(bytes.subarray(0, SLACK_BYTES)));
}

/** A whole PDF ends in a marker, whatever padding follows it. */
export function isCut(bytes: Uint8Array): boolean {
  const end = bytes.findLastIndex((byte) => byte > 0x20) + 1;
  return !asText(bytes.subarray(Math.max(0, end - SLACK_BYTES), end)).includes('%%EOF');
}
