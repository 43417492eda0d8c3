// What the tabs show of a step and of the IR. Each sets the facts above the lines, and the lines.

const setFacts = (...nodes) => fill(byId('facts'), {}, (byId('facts').replaceChildren(), nodes));
const hint = text => html('p', {class: 'faint'}, text);
const NO_LINES = {key: 'none', texts: []};

function showNotice(text) {
  setFacts(html('p', {class: 'failed', role: 'alert'}, text));
  showLines(NO_LINES);
}

// ---- A step ----

const isDiffHeading = text => /^(---|\+\+\+) \S/.test(text);

// A piece of a diff begins with two headings, which name its function.
function keepFunction(texts, name) {
  const namesIt = text => text?.split(/ |::|\t/).includes(`@${name}`) || text?.includes(`@"${name}"`);
  let isKept = false;
  return texts.filter((text, index) => {
    if (isDiffHeading(text) && text[0] === '-') isKept = namesIt(text) || namesIt(texts[index + 1]);
    return isKept;
  });
}

function showStep(step, address) {
  const facts = {
    session: step.session, source: step.source,
    engine: step.engine + (step.inferred ? ' (inferred from a pass log)' : ''),
    outcome: step.outcome + (step.isUndone ? ', and undone since' : ''), time: step.time, user: step.user,
    ops: ['created', 'erased', 'modified', 'moved'].filter(kind => step[kind])
      .map(kind => `${number(step[kind])} ${kind}`).join(', '),
  };
  setFacts(step.diagnostics && html('pre', {class: step.outcome === 'ok' ? '' : 'failed'}, step.diagnostics),
           html('p', {}, Object.entries(facts).filter(fact => fact[1])
             .map(([label, text]) => span('', span('faint', `${label} `), text))),
           step.text && html('pre', {}, step.text));
  let texts = step.diff.split('\n').slice(0, -1);
  if (address.function !== null) texts = keepFunction(texts, address.function);
  if (!texts.length && !step.omitted)
    texts = [address.function === null ? 'The IR did not change.' : `@${address.function} did not change.`];
  const styleOf = text => isDiffHeading(text) ? 'heading' : {'+': 'added', '-': 'removed', '@': 'hunk'}[text[0]];
  showLines({key: `step ${step.id} ${address.function}`, texts, omitted: step.omitted,
             advice: 'irdb show prints them all',
             draw: (content, index) => html('div', {class: styleOf(texts[index]) ?? ''}, content)});
}

// ---- The IR at any step, a line for each op ----

// Gives {op, text} for each line. What is in an op is indented under it, block by block.
function outlineOf(ops) {
  const lines = [];
  const open = [];
  for (const op of ops) {
    while (open.length && open.at(-1).id !== op.parent) open.pop();
    const around = open.at(-1);
    if (around?.lastBlock && around.lastBlock !== op.block)
      lines.push({text: `${'  '.repeat(open.length - 1)}^next block:`});
    if (around) around.lastBlock = op.block;
    lines.push({op, text: '  '.repeat(open.length) + op.text});
    open.push({id: op.id});
  }
  return lines;
}

function showOutline(step, address) {
  setFacts(hint(`The IR after step ${step.id}, a line for each op; what that step touched is marked. ` +
                `Click an op for its story. irdb export --at ${step.id} prints the whole text.`));
  const lines = outlineOf(opsAt(step.id).filter(
    op => address.function === null || functionAt(op.id, step.id) === address.function));
  const draw = (content, index) => {
    const {op} = lines[index];
    const isTouched = op?.step === step && step.kind !== 'import' &&
                      opAt(op.id, step.id - 1)?.text !== op.text;
    const style = `blamed${isTouched ? ' added' : ''}${op && `${op.id}` === address.op ? ' chosen' : ''}`;
    return html('div', {class: style}, span('margin narrow', op?.id),
                op ? link({op: op.id}, {class: 'code', draggable: false}, content) : content);
  };
  showLines({key: `outline ${address.function}`, texts: lines.map(line => line.text), margin: 11, draw});
  const chosen = lines.findIndex(line => `${line.op?.id}` === address.op);
  if (chosen >= 0) scrollToLine(chosen);
}

// ---- The current IR, with blame ----

function drawBlamedLine(content, [, op, created, modified]) {
  const maker = stepWithId.get(created);
  if (!maker) return html('div', {class: 'blamed'}, span('margin', op), content);
  const colour = maker.kind === 'import' ? 'var(--line)' : PALETTE[created % PALETTE.length];
  const title = `op ${op}, created by step ${created}: ${maker.title}`;
  const toStep = id => ({step: id, view: 'step'});
  return html(
    'div', {class: 'blamed', 'data-op': op},
    html('span', {class: 'margin', style: `border-color: ${colour}`},
         link({op, step: null}, {class: 'op', title: `the story of op ${op}`}, op),
         link(toStep(created), {class: 'created', title}, `${created} ${shortTitle(maker)}`),
         modified && link(toStep(modified), {class: 'modified', title: `last modified by step ${modified}`},
                          `~${modified}`)),
    link(toStep(created), {class: 'code', title, draggable: false}, content));
}

// A line with no op, such as a closing brace, belongs to the function while it is indented as far.
function linesOfFunction(lines, name) {
  const indentOf = text => text.search(/\S/);
  let indent = Infinity;
  return lines.filter(([text, op]) => {
    if (!op) return indentOf(text) >= indent;
    const isInside = functionAt(op, Infinity) === name;
    indent = isInside ? Math.min(indent, indentOf(text)) : Infinity;
    return isInside;
  });
}

function showIr(address) {
  const edit = data.database.hasPendingEdit ? ' It has another client\'s edit, which no step has recorded yet.' : '';
  setFacts(hint('Each op with its id, the step that created it and (~) the last that modified it. ' +
                `Click an op to see its step, or its id for its story.${edit}`));
  const all = data.lines.filter(Boolean);
  const lines = address.function === null ? all : linesOfFunction(all, address.function);
  showLines({key: `ir ${address.function}`, texts: lines.map(line => line[0]), margin: 47,
             omitted: data.omitted, advice: 'irdb blame prints them all',
             draw: (content, index) => drawBlamedLine(content, lines[index])});
}

// ---- Measurements ----

function showMeasurements() {
  const runs = new Map();
  for (const run of data.measurements) listAt(runs, run.step).push(run);
  const rows = [...runs.values()].map(each => {
    const values = each.map(run => run.value).sort((a, b) => a - b);
    const median = (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
    return {...each[0], values, median};
  }).sort((a, b) => a.median - b.median);
  const most = rows.reduce((largest, row) => Math.max(largest, Math.abs(row.median)), 0) || 1;
  const short = value => `${Number(value.toPrecision(4))}`;
  const texts = rows.map(({median, values, params}) =>
    `${short(median).padStart(10)}  ${`${short(values[0])} to ${short(values.at(-1))}`.padEnd(22)}` +
    `${plural(values.length, 'run').padEnd(9)}${params}`);
  setFacts(hint('The median, the range and the parameters of each variant, best first. Click one for its last step.'));
  showLines({key: 'measurements', texts, margin: 24, draw: (content, index) => html(
    'div', {}, span('bar', html('i', {style: `width: ${100 * Math.abs(rows[index].median) / most}%`})),
    link({step: rows[index].step, view: 'step'}, {class: 'code'}, content))});
}
