/** Stands in for `webextension-polyfill` in Node, for code that only asks whether the extension is live. */
export default { runtime: { id: 'winnow' } };
