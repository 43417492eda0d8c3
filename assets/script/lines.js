// The box of lines, and its Find. Only the lines near those in sight are in the document, so any
// number scrolls smoothly.

const LINE_HEIGHT = 19; // as in report.css
const SPARE_LINES = 20;

// A listing is {key, texts, draw, omitted, advice, margin}. draw(content, index) makes a line's node
// around its text; `margin` is the characters that it puts before that.
let listing = {key: null, texts: []};
const drawnLines = new Map();
const places = new Map(); // by key: where each listing was scrolled to, and Find's match in it
const placeOf = ({key}) => places.get(key) ?? places.set(key, {top: 0, left: 0}).get(key);

function drawLine(index) {
  const text = listing.texts[index];
  const {match} = placeOf(listing);
  const isFound = match?.line === index;
  const content = !isFound ? [text] : [text.slice(0, match.start), html('mark', {}, text.slice(match.start, match.end)),
                                       text.slice(match.end)];
  const node = text === undefined
    ? html('div', {class: 'faint'}, `... ${plural(listing.omitted, 'more line')}: ${listing.advice}`)
    : listing.draw(content, index);
  node.classList.add('line');
  node.classList.toggle('found', isFound);
  node.style.top = `${index * LINE_HEIGHT}px`;
  return node;
}

const lineCount = () => listing.texts.length + (listing.omitted ? 1 : 0);

// A line that has the focus or is selected stays, however far it is scrolled away.
function drawLines() {
  const box = byId('lines');
  const first = Math.max(0, Math.floor(box.scrollTop / LINE_HEIGHT) - SPARE_LINES);
  const end = Math.min(lineCount(), first + Math.ceil(box.clientHeight / LINE_HEIGHT) + 2 * SPARE_LINES);
  for (const [index, node] of drawnLines) {
    const isInUse = node.contains(document.activeElement) || getSelection().containsNode(node, true);
    if ((index < first || index >= end) && !isInUse) {
      node.remove();
      drawnLines.delete(index);
    }
  }
  const after = [...drawnLines.keys()].filter(index => index >= end).sort((a, b) => a - b)[0];
  let next = drawnLines.get(after) ?? null;
  for (let index = end - 1; index >= first; index--) {
    if (!drawnLines.has(index))
      drawnLines.set(index, byId('extent').insertBefore(drawLine(index), next));
    next = drawnLines.get(index);
  }
}

function forgetLine(index) {
  drawnLines.get(index)?.remove();
  drawnLines.delete(index);
}

function scrollToLine(index) {
  const box = byId('lines');
  const top = index * LINE_HEIGHT;
  if (top < box.scrollTop || top + LINE_HEIGHT > box.scrollTop + box.clientHeight)
    box.scrollTop = top - box.clientHeight / 3;
  drawLines();
}

function showLines(next) {
  const box = byId('lines');
  Object.assign(placeOf(listing), {top: box.scrollTop, left: box.scrollLeft});
  listing = next;
  drawnLines.clear();
  const longest = listing.texts.reduce((most, text) => Math.max(most, text.length), 0);
  byId('extent').replaceChildren();
  byId('extent').style.height = `${lineCount() * LINE_HEIGHT}px`;
  byId('extent').style.width = `${longest + (listing.margin ?? 0) + 6}ch`;
  const {top, left, count} = placeOf(listing);
  box.scrollTo(left, top);
  byId('found').textContent = count ?? '';
  drawLines();
}

// ---- Find ----

// MLIR prints the bytes of a character that is not ASCII as \C3\A9.
function patternFor(wanted) {
  const escaped = character => [...new TextEncoder().encode(character)]
    .map(byte => `\\\\${byte.toString(16)}`).join('');
  const spellings = character => character.codePointAt(0) < 128
    ? character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')
    : `(?:${character}|${escaped(character.toLowerCase())}|${escaped(character.toUpperCase())})`;
  return new RegExp([...wanted].map(spellings).join(''), 'giu');
}

function findMatches(wanted) {
  const pattern = patternFor(wanted);
  return listing.texts.flatMap((text, line) => [...text.matchAll(pattern)].map(
    found => ({line, start: found.index, end: found.index + found[0].length})));
}

// Goes on from the last match, or else from the first line in sight. A match that the user has only
// typed more of stays.
function findNext(isBackwards) {
  const wanted = byId('find').value;
  const place = placeOf(listing);
  const matches = wanted ? findMatches(wanted) : [];
  const from = place.match ?? {line: Math.floor(byId('lines').scrollTop / LINE_HEIGHT), start: -1};
  const order = match => match.line - from.line || match.start - from.start;
  const mayStay = wanted !== place.wanted;
  const next = isBackwards ? matches.findLast(match => order(match) < 0) ?? matches.at(-1)
                           : matches.find(match => order(match) >= (mayStay ? 0 : 1)) ?? matches[0];
  const scope = listing.omitted ? ` in the first ${plural(listing.texts.length, 'line')}` : '';
  const count = next ? `${number(matches.indexOf(next) + 1)} of ${number(matches.length)}` : 'not found';
  forgetLine(place.match?.line);
  forgetLine(next?.line);
  Object.assign(place, {wanted, match: next, count: wanted ? count + scope : ''});
  byId('found').textContent = place.count;
  if (!next) return drawLines();
  scrollToLine(next.line);
  byId('extent').querySelector('mark').scrollIntoView({block: 'nearest', inline: 'center'});
}
