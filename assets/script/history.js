// The steps and the ops, from the JSON that src/report/html.c puts in the page.

const data = JSON.parse(byId('data').textContent);
const steps = data.steps.filter(Boolean).reverse();
const stepWithId = new Map(steps.map(step => [step.id, step]));
const heads = new Map(data.database.sessions.map(session => [session.name, session.head]));
const shortTitle = step => step.title.replace(/^transform\./, '');

// Calls `visit` with a step and those that it leads back to.
function walkBack(from, before, visit) {
  for (let step = from; step;) {
    visit(step);
    const next = stepWithId.get(before(step));
    step = next?.id < step.id ? next : null;
  }
}

// A step is undone if its session went through it, but has a state that doesn't build on it.
function markUndoneSteps() {
  const movesAbout = step => ['undo', 'redo', 'fork', 'switch', 'drop'].includes(step.kind);
  for (const [session, head] of heads) {
    const last = stepWithId.get(head);
    const inForce = new Set();
    walkBack(last, step => movesAbout(step) ? step.sameAs : step.parent, step => inForce.add(step));
    walkBack(last, step => step.parent, step => {
      if (step.session === session) step.isUndone = !movesAbout(step) && !inForce.has(step);
    });
  }
}

// The steps that succeeded on the way to this one, and after it in its session.
function lineThrough(chosen) {
  let last = chosen.outcome === 'ok' ? chosen : stepWithId.get(chosen.parent);
  for (const step of steps) {
    if (step.outcome === 'ok' && step.parent === last?.id && step.session === chosen.session)
      last = step;
  }
  const line = [];
  walkBack(last, step => step.parent, step => line.push(step));
  return line.reverse();
}

// ---- Ops. Each has a version for every step that touched it; that of an erasure has no name. ----

const versionsOf = new Map();
const originsOf = new Map();
const copiesOf = new Map();

function indexOps() {
  for (const step of steps) {
    step.versions = step.ops.filter(Boolean).map(
      ([id, name, text, parent, block, pre, producers, symbol]) =>
        ({step, id, name, text, parent, block, pre, producers, symbol}));
    for (const version of step.versions) listAt(versionsOf, version.id).push(version);
  }
  for (const [op, origin] of data.lineage) {
    listAt(originsOf, op).push(origin);
    listAt(copiesOf, origin).push(op);
  }
}

// The op as the step left it, or undefined if the IR did not have it then.
function opAt(id, stepId) {
  const version = versionsOf.get(id)?.findLast(each => each.step.id <= stepId);
  return version?.name ? version : undefined;
}

const lastVersion = id => versionsOf.get(id)?.findLast(version => version.name);

// In text order.
function opsAt(stepId) {
  return [...versionsOf.keys()].map(id => opAt(id, stepId)).filter(Boolean)
    .sort((a, b) => a.pre - b.pre);
}

// The name of the function that the op is, or is in.
function functionAt(id, stepId) {
  let op = opAt(id, stepId);
  while (op && !op.symbol) {
    const parent = opAt(op.parent, stepId);
    op = parent?.pre < op.pre ? parent : undefined;
  }
  return op?.symbol;
}

const functionNames = () =>
  [...new Set(steps.flatMap(step => step.versions.map(op => op.symbol)).filter(Boolean))].sort();

const touchesFunction = (step, name) => step.versions.some(
  ({id}) => functionAt(id, step.id) === name || functionAt(id, step.id - 1) === name);

indexOps();
markUndoneSteps();
