// The tree of sessions and steps. A fork hangs under the step that it began at.

function changeCounts(step) {
  const kinds = [['+', step.created, 'added'], ['\u2212', step.erased, 'removed'],
                 ['~', step.modified, 'faint'], ['>', step.moved, 'faint']];
  return kinds.filter(kind => kind[1]).map(([sign, count, style]) => span(style, ` ${sign}${count}`));
}

function sessionHeading(name, isLive) {
  const state = !isLive ? ' dropped' : name === data.database.session ? ' current' : '';
  return html('div', {class: 'session'}, name, span('faint', state));
}

function stepNode(step) {
  const hasFailed = step.outcome !== 'ok';
  const node = link({step: step.id}, {class: step.isUndone ? 'step undone' : 'step', title: step.title},
                    span('id', step.id), span(hasFailed ? 'title failed' : 'title', shortTitle(step)),
                    html('small', {}, hasFailed && span('failed', 'failed'),
                         step.isUndone && span('faint', 'undone'), changeCounts(step)));
  // The current IR and the measurements are of no one step.
  node.addEventListener('click', () => {
    if (['ir', 'measurements'].includes(readAddress().view))
      node.href = linkTo({step: step.id, view: 'step'});
  });
  return node;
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
    step.node = stepNode(step);
    branches.get(step.session).append(step.node);
  }
}

// Steps that left the function alone fade.
function fadeSteps(functionName) {
  for (const step of steps)
    step.node.classList.toggle('aside', functionName !== null && !touchesFunction(step, functionName));
}

function chooseInTree(step) {
  byId('tree').querySelector('.chosen')?.classList.remove('chosen');
  step?.node.classList.add('chosen');
  step?.node.scrollIntoView({block: 'nearest'});
}
