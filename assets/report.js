// Draws the report from the JSON that src/report/html.c puts in the page. Everything in that
// JSON is users' text, so it only ever becomes a text node.
'use strict';

const LINE_HEIGHT = 19; // as in report.css
const MOST_COLUMNS = 120;
const PALETTE = ['#4269d0', '#efb118', '#ff725c', '#3ca951', '#a463f2', '#6cc5b0', '#ff8ab7',
                 '#9c6b4e', '#9498a0'];

const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
const steps = data.steps.filter(Boolean).reverse();
const irLines = data.lines.filter(Boolean);
const stepWithId = new Map(steps.map(step => [step.id, step]));
const heads = new Map(data.database.sessions.map(session => [session.name, session.head]));
const number = value => value.toLocaleString('en');
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
const shortTitle = step => step.title.replace(/^transform\./, '');

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(child => child || child === 0));
  return node;
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId('chart').namespaceURI, tag), attributes, children);
const span = (style, ...children) => html('span', {class: style}, ...children);
const linkTo = step => `#step=${step}`;

// ---- The tree. A fork hangs under the step that it began at. ----

function changeCounts(step) {
  const kinds = [['+', step.created, 'added'], ['\u2212', step.erased, 'removed'],
                 ['~', step.modified, 'faint'], ['>', step.moved, 'faint']];
  return kinds.filter(kind => kind[1]).map(([sign, count, style]) => span(style, ` ${sign}${count}`));
}

function sessionHeading(name, isLive) {
  const state = !isLive ? ' dropped' : name === data.database.session ? ' current' : '';
  return html('div', {class: 'session'}, name, span('faint', state));
}

function drawTree() {
  const branches = new Map([['main', byId('tree')]]); // where each session's steps go now
  const lastFork = new Map(steps.filter(step => step.kind === 'fork').map(s => [s.session, s]));
  const isLive = (name, fork) => heads.has(name) && lastFork.get(name) === fork;
  byId('tree').append(sessionHeading('main', isLive('main', undefined)));
  for (const step of steps) {
    if (step.kind === 'fork' || !branches.has(step.session)) {
      const branch = html('div', {class: 'branch'},
                          sessionHeading(step.session, isLive(step.session, step)));
      (stepWithId.get(step.parent)?.node ?? byId('tree').lastChild).after(branch);
      branches.set(step.session, branch);
    }
    const hasFailed = step.outcome !== 'ok';
    step.node = html('a', {class: 'step', href: linkTo(step.id), title: step.title},
                     span('id', step.id),
                     span(hasFailed ? 'title failed' : 'title', shortTitle(step)),
                     html('small', {}, hasFailed && span('failed', 'failed'), ...changeCounts(step)));
    branches.get(step.session).append(step.node);
  }
}

// ---- The chart. The largest dialects get a colour each, and the others share the last. ----

function countDialects() {
  const running = new Map();
  const peaks = new Map();
  for (const step of steps) {
    for (const [dialect, growth] of step.growth) {
      running.set(dialect, (running.get(dialect) ?? 0) + growth);
      peaks.set(dialect, Math.max(peaks.get(dialect) ?? 0, running.get(dialect)));
    }
  }
  const names = [...peaks.keys()].sort((a, b) => peaks.get(b) - peaks.get(a));
  const series = names.length > PALETTE.length ? [...names.slice(0, PALETTE.length - 1), 'others']
                                               : names;
  const seriesOf = new Map(names.map((name, rank) => [name, Math.min(rank, series.length - 1)]));
  let counts = series.map(() => 0);
  for (const step of steps) {
    step.counts = counts = [...counts];
    for (const [dialect, growth] of step.growth) counts[seriesOf.get(dialect)] += growth;
    step.total = counts.reduce((sum, count) => sum + count, 0);
  }
  return series;
}

// The steps that succeeded on the way to this one, and after it in its session.
function lineThrough(chosen) {
  let last = chosen.outcome === 'ok' ? chosen : stepWithId.get(chosen.parent);
  for (const step of steps) {
    if (step.outcome === 'ok' && step.parent === last?.id && step.session === chosen.session)
      last = step;
  }
  const line = [];
  for (let step = last; step && !(step.id >= line.at(-1)?.id); step = stepWithId.get(step.parent))
    line.push(step);
  return line.reverse();
}

function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 10) / 2));
  return Math.max(Math.ceil(value / unit / 2), 1) * unit * 2;
}

function drawColumn(step, x, width, yOf, isChosen, hasLabel) {
  const column = svg('a', {href: linkTo(step.id), class: isChosen ? 'chosen' : ''},
                     svg('title', {}, `${step.id} ${step.title}: ${plural(step.total, 'op')}`),
                     svg('rect', {class: 'column', x, y: 0, width, height: '100%', rx: 3}));
  let below = 0;
  step.counts.forEach((count, index) => {
    column.append(svg('rect', {x: x + width * 0.15, width: width * 0.7, y: yOf(below + count),
                               height: yOf(below) - yOf(below + count), fill: PALETTE[index]}));
    below += count;
  });
  if (hasLabel)
    column.append(svg('text', {x: x + width / 2, y: yOf(0) + 14, 'text-anchor': 'middle'}, step.id));
  return column;
}

function drawChart(chosen) {
  const line = lineThrough(chosen);
  const stride = Math.ceil(line.length / MOST_COLUMNS);
  const shown = line.filter((step, index) => index % stride === 0 || step === chosen);
  byId('chart-title').textContent = `Ops by dialect after each step of ${chosen.session}` +
                                    (stride > 1 ? ` (one step in ${stride})` : '');
  byId('legend').replaceChildren(...dialects.map((name, index) => html(
    'li', {}, html('i', {style: `background: ${PALETTE[index]}`}), span('', name),
    span('faint', number(chosen.counts[index])))).reverse());

  const chart = byId('chart');
  const {width, height} = chart.getBoundingClientRect();
  const left = 60;
  const top = roundUp(Math.max(1, ...shown.map(step => step.total)));
  const yOf = count => height - 20 - count / top * (height - 28);
  const each = Math.min(64, (width - left) / shown.length);
  const labelStride = Math.ceil((String(line.at(-1)?.id).length * 7 + 8) / each);
  chart.replaceChildren(
    ...[0, top / 2, top].flatMap(count => [
      svg('line', {x1: left, x2: width, y1: yOf(count), y2: yOf(count)}),
      svg('text', {x: left - 6, y: yOf(count) + 4, 'text-anchor': 'end'}, number(count))]),
    ...shown.map((step, index) => drawColumn(step, left + index * each, each, yOf, step === chosen,
                                             index % labelStride === 0)));
}

// ---- Lines. Only those in sight are in the document, so any number scrolls smoothly. ----

let view = {texts: [], draw: null, found: -1};

function drawLines() {
  const box = byId('lines');
  const first = Math.max(0, Math.floor(box.scrollTop / LINE_HEIGHT) - 20);
  const count = Math.ceil(box.clientHeight / LINE_HEIGHT) + 40;
  const nodes = view.texts.slice(first, first + count).map((text, offset) => {
    const node = view.draw(text, first + offset);
    node.classList.toggle('found', first + offset === view.found);
    return node;
  });
  byId('extent').style.paddingTop = `${first * LINE_HEIGHT}px`;
  byId('window').replaceChildren(...nodes);
}

function goToLine(index) {
  const box = byId('lines');
  view.found = index;
  box.scrollTop = index < 0 ? 0 : index * LINE_HEIGHT - box.clientHeight / 3;
  drawLines();
}

function showLines(texts, omitted, advice, draw) {
  const note = `... ${plural(omitted, 'more line')}: ${advice}`;
  view = {texts: omitted ? [...texts, note] : texts, draw, found: -1};
  byId('extent').style.height = `${view.texts.length * LINE_HEIGHT}px`;
  byId('found').textContent = '';
  goToLine(-1);
}

function findNext(isBackwards) {
  const wanted = byId('find').value;
  const hits = wanted ? view.texts.flatMap((text, index) => text.includes(wanted) ? [index] : []) : [];
  const next = isBackwards ? hits.findLast(index => index < view.found) ?? hits.at(-1)
                           : hits.find(index => index > view.found) ?? hits[0];
  byId('found').textContent = !wanted ? '' : hits.length ? `${hits.indexOf(next) + 1} of ${hits.length}`
                                                         : 'not found';
  if (hits.length) goToLine(next);
}

// ---- A step ----

function drawDiffLine(text) {
  const style = /^(---|\+\+\+) \S/.test(text) ? 'heading'
                                               : {'+': 'added', '-': 'removed', '@': 'hunk'}[text[0]];
  return html('div', {class: `line ${style ?? ''}`}, text);
}

function showStep(step) {
  const facts = {
    session: step.session, source: step.source,
    engine: step.engine + (step.inferred ? ' (inferred from a pass log)' : ''),
    outcome: step.outcome, time: step.time, user: step.user,
    ops: ['created', 'erased', 'modified', 'moved'].filter(kind => step[kind])
      .map(kind => `${number(step[kind])} ${kind}`).join(', '),
  };
  byId('facts').replaceChildren(
    html('p', {}, ...Object.entries(facts).filter(fact => fact[1])
      .map(([label, text]) => span('', span('faint', `${label} `), text))),
    step.text ? html('pre', {}, step.text) : '',
    step.diagnostics ? html('pre', {class: 'failed'}, step.diagnostics) : '');
  const texts = step.diff ? step.diff.split('\n').slice(0, -1) : ['The IR did not change.'];
  showLines(texts, step.omitted, 'irdb show prints them all', drawDiffLine);
}

// ---- The IR ----

function drawIrLine(text, index) {
  const [, op, created, modified] = irLines[index] ?? [];
  const maker = stepWithId.get(created);
  if (!maker) return html('div', {class: 'line blamed'}, span('margin', op), text);
  const colour = maker.kind === 'import' ? 'var(--line)' : PALETTE[created % PALETTE.length];
  const title = `op ${op}, created by step ${created}: ${maker.title}`;
  return html(
    'div', {class: 'line blamed', 'data-op': op},
    html('span', {class: 'margin', style: `border-color: ${colour}`}, span('op', op),
         html('a', {class: 'created', href: linkTo(created), title}, `${created} ${shortTitle(maker)}`),
         modified && html('a', {class: 'modified', href: linkTo(modified),
                                title: `last modified by step ${modified}`}, `~${modified}`)),
    html('a', {class: 'code', href: linkTo(created), title, draggable: false}, text));
}

function showIr() {
  const edit = data.database.hasPendingEdit ? ' It has another client\'s edit, which no step has recorded yet.' : '';
  byId('facts').replaceChildren(html('p', {class: 'faint'},
    'Each op with its id, the step that created it and (~) the last that modified it. ' +
    `Click an op to see its step.${edit}`));
  showLines(irLines.map(line => line[0]), data.omitted, 'irdb blame prints them all', drawIrLine);
  byId('lines').scrollTop = irScroll;
  drawLines();
}

// ---- The address says what is shown, so links and the back button work: #step=3, or #ir. ----

let chosen = stepWithId.get(heads.get(data.database.session)) ?? steps.at(-1);
let irScroll = 0;

function show() {
  const address = new URLSearchParams(location.hash.slice(1));
  const wantsIr = address.has('ir') || !chosen;
  if (view.draw === drawIrLine) irScroll = byId('lines').scrollTop;
  byId('step-tab').classList.toggle('chosen', !wantsIr);
  byId('ir-tab').classList.toggle('chosen', wantsIr);
  if (chosen) {
    chosen.node.classList.remove('chosen');
    chosen = stepWithId.get(Number(address.get('step'))) ?? chosen;
    chosen.node.classList.add('chosen');
    chosen.node.scrollIntoView({block: 'nearest'});
    byId('step-tab').textContent = `Step ${chosen.id}: ${chosen.title}`;
    drawChart(chosen);
  }
  if (wantsIr) showIr();
  else showStep(chosen);
}

const dialects = countDialects();
document.title = `${data.database.name}: irdb report`;
byId('name').textContent = data.database.name;
byId('summary').textContent = [plural(steps.length, 'step'), plural(heads.size, 'session'),
                               plural(steps.at(-1)?.total ?? 0, 'op'),
                               `irdb ${data.database.version}`].join(' \u00b7 ');
byId('ir-tab').textContent = `IR of ${data.database.session}, with blame`;
byId('ir-tab').onclick = () => { location.hash = '#ir'; };
byId('step-tab').onclick = () => { location.hash = linkTo(chosen.id); };
byId('find').onkeydown = event => { if (event.key === 'Enter') findNext(event.shiftKey); };
byId('lines').onscroll = drawLines;
window.onresize = () => { if (chosen) drawChart(chosen); drawLines(); };
window.onhashchange = show;
drawTree();
show();
