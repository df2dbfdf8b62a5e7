const WAITS_MS = [30, 150, 600];

const isDenial = (error: unknown): boolean =>
  /^Cannot access contents of the page/.test((error as Error | undefined)?.message ?? '');

/**
 * On a busy machine, Chromium may hand a tab's process our script before the news that the user has granted access.
 * The grant already shows, as the tab's address, so the script is offered again for as long as that stays the same.
 */
export async function awaitingGrant(
  inject: () => Promise<void>,
  address: () => Promise<string | undefined>,
): Promise<void> {
  let granted: string | undefined;
  for (const waitMs of WAITS_MS) {
    try {
      return await inject();
    } catch (error) {
      if (!isDenial(error)) throw error;
      granted ??= await address();
      if (!granted) throw error;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      if ((await address()) !== granted) throw error;
    }
  }
  return inject();
}
