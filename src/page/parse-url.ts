/** Nothing, for an address that is absent or is none. */
export function parseUrl(address: string | null | undefined, base?: string | URL): URL | undefined {
  try {
    return address == null ? undefined : new URL(address, base);
  } catch {
    return undefined;
  }
}
