/**
 * The articles and threads that go on in other pages. Model-labelled, from every page's numbered, `rel` and "next"
 * links. One page of a list, or an article over pages of comments or of other articles, is not among them.
 */
export const GOING_ON = new Set([
  ...'0519 0521 0522 0523 0536 0537 0540 0544 0547 0553 0555 0557 0558 0560 0574 0577 0578 1069 1350 1674 4089 4147 4278 4318 4682 4802'
    .split(' ')
    .map((id) => `wcxb-${id}`),
  'multilingual-0090',
  'world-news-0089',
]);
