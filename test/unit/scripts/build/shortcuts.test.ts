import { expect, test } from 'vitest';
import manifest from '../../../../manifest.json' with { type: 'json' };

const suggested = Object.values(manifest.commands).flatMap((each) =>
  'suggested_key' in each ? each.suggested_key : [],
);

/** The menus of Firefox in its most used languages, which get the keys first. D, E and F are Chromium's too. */
const MENU_LETTERS = /[A-HL-PR-Z]$/;

test("no default shortcut is a page's access key, opens a menu or types a letter", () => {
  expect(suggested).toHaveLength(4);
  for (const { default: keys, mac } of suggested) {
    expect(keys).toMatch(/^Alt\+[A-Z]$/);
    expect(keys).not.toMatch(MENU_LETTERS);
    // On macOS, Option types letters such as ó, and access keys are Control+Option.
    expect(mac).toBe(keys.replace('Alt', 'MacCtrl+Shift'));
  }
});
