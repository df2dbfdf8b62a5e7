import type { Browser } from 'webextension-polyfill';

// The build puts this in place of 'webextension-polyfill'. To import that CommonJS module, the bundler copies its
// properties, and Chromium sets up each extension API that is so much as looked at.
export default require('webextension-polyfill/dist/browser-polyfill.js') as Browser;
