// Making nodes. Everything in the page's data is users' text, so it only ever becomes a text node.

const byId = id => document.getElementById(id);
const number = value => value.toLocaleString('en');
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child || child === 0) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId('chart').namespaceURI, tag), attributes, children);
const span = (style, ...children) => html('span', {class: style}, ...children);

// The list under that key of the map, which is made if need be.
function listAt(map, key) {
  if (!map.has(key)) map.set(key, []);
  return map.get(key);
}

// ---- The address says all that is shown, so links and the back button work. ----

const VIEWS = ['step', 'outline', 'ir', 'source', 'measurements'];

// `#step=3`, `#ir`, or `#step=3&outline&op=12&function=main`.
function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  return {view: VIEWS.findLast(view => parts.has(view)) ?? 'step', step: parts.get('step'),
          op: parts.get('op'), function: parts.get('function'), file: parts.get('file'),
          line: parts.get('line')};
}

// The address with some of its parts changed; null takes one out.
function linkTo(changes) {
  const {view, ...parts} = {...readAddress(), ...changes};
  const words = Object.entries(parts).filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return '#' + [...words, ...view === 'step' ? [] : [view]].join('&');
}

// A link that keeps the rest of whatever the address is when it is followed.
function link(changes, attributes, ...children) {
  const node = html('a', {...attributes, href: linkTo(changes)}, ...children);
  const refresh = () => node.setAttribute('href', linkTo(changes));
  for (const event of ['click', 'focus', 'pointerdown']) node.addEventListener(event, refresh);
  return node;
}
