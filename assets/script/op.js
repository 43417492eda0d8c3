// The panel for one op: a picture of the data flow around it, and its whole story.

const MOST_LISTED = 12;
const FLOW = {width: 340, rowHeight: 44, boxHeight: 22, mostInRow: 4, characterWidth: 6.1};

const stepLink = step => link({step: step.id, view: 'step'}, {class: 'name'}, `${step.id} ${shortTitle(step)}`);
const opLink = (op, step, text) =>
  link({op: op.id, step: step.id, view: 'outline'}, {class: 'code'}, text ?? `${op.id} ${op.name}`);

// Two rows of producers, the op, and two rows of users.
function flowRows(op, step) {
  const all = opsAt(step.id);
  const producersOf = row => presentAt([...new Set(row.flatMap(each => each.producers))], step.id);
  const usersOf = row => all.filter(user => row.some(each => user.producers.includes(each.id)));
  const seen = new Set([op]);
  const fresh = ops => {
    const unseen = ops.filter(each => !seen.has(each));
    const shown = unseen.slice(0, FLOW.mostInRow);
    shown.forEach(each => seen.add(each));
    return Object.assign(shown, {hidden: unseen.length - shown.length});
  };
  const producers = fresh(producersOf([op]));
  const users = fresh(usersOf([op]));
  return [fresh(producersOf(producers)), producers, [op], users, fresh(usersOf(users))].filter(row => row.length);
}

function drawFlowBox(op, {x, y, width}, step, isChosen) {
  const room = Math.floor((width - 6) / FLOW.characterWidth);
  const label = op.name.length > room ? `\u2026${op.name.slice(1 - room)}` : op.name;
  return svg('a', {href: linkTo({op: op.id, step: step.id}), class: isChosen ? 'chosen' : ''},
             svg('title', {}, op.text),
             svg('rect', {x: x - width / 2, y, width, height: FLOW.boxHeight, rx: 4}),
             svg('text', {x, y: y + 15, 'text-anchor': 'middle'}, label));
}

function drawFlow(op, step) {
  const rows = flowRows(op, step);
  const boxes = new Map(rows.flatMap((row, depth) => row.map((each, index) => {
    const share = FLOW.width / row.length;
    return [each.id, {x: (index + 0.5) * share, y: depth * FLOW.rowHeight + 1, width: Math.min(share - 6, 170)}];
  })));
  const edges = rows.flat().flatMap(user => user.producers.filter(id => boxes.has(id)).map(id => svg('line', {
    x1: boxes.get(id).x, y1: boxes.get(id).y + FLOW.boxHeight, x2: boxes.get(user.id).x, y2: boxes.get(user.id).y})));
  const hidden = rows.reduce((sum, row) => sum + (row.hidden ?? 0), 0);
  return [svg('svg', {id: 'flow', role: 'img', 'aria-label': 'The data flow around the op',
                      viewBox: `0 0 ${FLOW.width} ${rows.length * FLOW.rowHeight - 20}`},
              edges, rows.flat().map(each => drawFlowBox(each, boxes.get(each.id), step, each === op))),
          hidden > 0 && hint(`and ${plural(hidden, 'more op')}`)];
}

// A version that only has another place in the order of the text is no event.
function eventsOf(id) {
  return versionsOf.get(id).flatMap((version, index, versions) => {
    const before = versions[index - 1];
    if (version.step.kind === 'switch' || version.step.kind === 'fork') return [];
    const what = !version.name ? before?.name && 'erased'
      : !before ? 'created' : !before.name ? 'brought back'
      : version.text !== before.text ? 'modified' : version.block !== before.block && 'moved';
    return what ? [html('li', {}, span('faint', `${what} by `), stepLink(version.step),
                        version.name && html('div', {}, opLink(version, version.step, version.text)))] : [];
  });
}

function relatives(title, ids = []) {
  const ops = ids.map(lastVersion).filter(Boolean);
  return ops.length > 0 && html(
    'p', {}, span('faint', title), ops.slice(0, MOST_LISTED).map(op => [' ', opLink(op, op.step)]).flat(),
    ops.length > MOST_LISTED && ` and ${number(ops.length - MOST_LISTED)} more`);
}

function describeOp(step, address) {
  const id = Number(address.op);
  if (!lastVersion(id)) return [hint(`The page has no op ${address.op}.`)];
  const op = opAt(id, step.id);
  const lines = data.files.flatMap(file => file.places.filter(place => place[1] === id).map(([line]) =>
    html('p', {}, link({file: file.name, line, op: null, view: 'source'}, {class: 'name'}, `${file.name}:${line}`))));
  return [html('h2', {}, `op ${id}: ${(op ?? lastVersion(id)).name}`), ...lines,
          ...op ? drawFlow(op, step) : [hint(`It is not in the IR after step ${step.id}.`)],
          relatives('derived from', originsOf.get(id)), html('ol', {}, eventsOf(id)),
          relatives('the origin of', copiesOf.get(id))];
}
