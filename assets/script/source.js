// The source view: the lines of the user's files, and what became of each.

// The ids of the ops that have each line in their location.
function opsByLine(file) {
  const ops = new Map();
  for (const [line, op] of file.places) listAt(ops, line).push(op);
  return ops;
}

// Such as "2 arith.addf, tt.load".
function summarize(ops) {
  const byName = new Map();
  for (const op of ops) listAt(byName, op.name).push(op);
  return [...byName].map(([name, each]) => each.length > 1 ? `${each.length} ${name}` : name).join(', ');
}

const presentAt = (ids, stepId) => ids.map(id => opAt(id, stepId)).filter(Boolean);

function showSource(step, address) {
  const file = data.files.find(each => each.name === address.file) ?? data.files[0];
  const choice = html('select', {'aria-label': 'File'}, data.files.map(each => html('option', {}, each.name)));
  choice.selectedIndex = data.files.indexOf(file);
  choice.onchange = () => { location.hash = linkTo({file: data.files[choice.selectedIndex].name, line: null}); };
  const advice = file.text === null ? ' irdb report --source FILE puts the file\'s text in the page.' : '';
  setFacts(html('p', {}, choice, span('faint', `How many ops each line has after step ${step.id}. ` +
                                               `Click a line for its ops at each step.${advice}`)));
  const ops = opsByLine(file);
  const written = file.text?.replace(/\r?\n$/, '').split(/\r?\n/);
  const numbers = written ? written.map((_, index) => index + 1) : [...ops.keys()].sort((a, b) => a - b);
  const opsOn = line => presentAt(ops.get(line) ?? [], step.id).filter(
    op => address.function === null || functionAt(op.id, step.id) === address.function);
  const draw = (content, index) => {
    const line = numbers[index];
    const count = opsOn(line).length;
    const margin = span('margin wide', span('op', line), count ? plural(count, 'op') : '');
    return html('div', {class: `blamed${`${line}` === address.line ? ' chosen' : ''}`},
                ops.has(line) ? link({file: file.name, line, op: null}, {class: 'code'}, margin, content)
                              : [margin, content]);
  };
  showLines({key: `source ${file.name}`, texts: written ?? numbers.map(line => summarize(opsOn(line))),
             margin: 21, draw});
}

// The steps at which the line's ops changed, each with those ops.
function describeLine(step, address) {
  const file = data.files.find(each => each.name === address.file);
  const ids = (file && opsByLine(file).get(Number(address.line))) ?? [];
  const entries = [];
  let before = '';
  for (const each of lineThrough(step)) {
    const ops = presentAt(ids, each.id).sort((a, b) => a.pre - b.pre);
    const now = ops.map(op => op.text).join('\n');
    if (now !== before)
      entries.push(html('li', {}, stepLink(each), ' ', span('faint', summarize(ops) || 'no ops'),
                        ops.slice(0, MOST_LISTED).map(op => html('div', {}, opLink(op, each, op.text)))));
    before = now;
  }
  return [html('h2', {}, `${address.file}:${address.line}`),
          entries.length ? html('ol', {}, entries) : hint('No op has this line in its location.')];
}
