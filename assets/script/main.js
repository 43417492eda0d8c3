// Shows what the address asks for.

const dialects = countDialects();
const openingStep = stepWithId.get(heads.get(data.database.session)) ?? steps.at(-1);
const stepAt = address => address.step === null ? openingStep : stepWithId.get(Number(address.step));
let fadedFor = null;

// The views that this report has.
const TABS = {
  step: steps.length > 0,
  outline: versionsOf.size > 0,
  ir: true,
  source: data.files.length > 0,
  measurements: data.measurements.length > 0,
};

function showView(view, step, address) {
  if (view === 'ir') showIr(address);
  else if (!step) showNotice(`There is no step ${address.step}. The steps are 1 to ${steps.at(-1).id}.`);
  else if (!TABS[view]) showNotice(`This report has no ${view} view.`);
  else if (view === 'measurements') showMeasurements();
  else ({step: showStep, outline: showOutline, source: showSource})[view](step, address);
}

function showPanel(step, address) {
  const describe = address.op !== null ? describeOp : address.line !== null ? describeLine : null;
  byId('panel').hidden = !describe || !step;
  byId('panel').replaceChildren();
  if (!byId('panel').hidden)
    fill(byId('panel'), {}, [link({op: null, line: null}, {class: 'close', 'aria-label': 'Close'}, '\u00d7'),
                             describe(step, address)]);
}

function show() {
  const address = readAddress();
  const step = stepAt(address);
  const view = steps.length ? address.view : 'ir';
  for (const name of VIEWS) byId(`${name}-tab`).classList.toggle('chosen', name === view);
  byId('step-tab').textContent = byId('step-tab').title = step ? `Step ${step.id}: ${step.title}` : 'Step';
  byId('function').value = address.function ?? '';
  if (fadedFor !== address.function) fadeSteps(fadedFor = address.function);
  chooseInTree(step);
  if (openingStep) drawChart(dialects, step ?? openingStep);
  showPanel(step, address);
  showView(view, step, address);
}

function drawHeader() {
  const {name, session, version} = data.database;
  document.title = `${name}: irdb report`;
  byId('name').textContent = name;
  byId('summary').textContent = [
    plural(steps.length, 'step'), plural(heads.size, 'session'), plural(steps.at(-1)?.total ?? 0, 'op'),
    `irdb ${version}`, ...data.hasOps ? [] : ['too large for the views of single ops']].join(' \u00b7 ');
  byId('ir-tab').textContent = byId('ir-tab').title = `IR of ${session}, with blame`;
  for (const view of VIEWS) {
    byId(`${view}-tab`).hidden = !TABS[view];
    byId(`${view}-tab`).onclick = () => { location.hash = linkTo({view}); };
  }
  const names = functionNames();
  fill(byId('function'), {}, names.map(each => html('option', {value: each}, `@${each}`)));
  byId('function').hidden = !names.length;
  byId('function').onchange = event => { location.hash = linkTo({function: event.target.value || null}); };
}

byId('find').onkeydown = event => { if (event.key === 'Enter') findNext(event.shiftKey); };
byId('lines').onscroll = drawLines;
window.onresize = () => {
  if (openingStep) drawChart(dialects, stepAt(readAddress()) ?? openingStep);
  drawLines();
};
window.onhashchange = show;
drawHeader();
drawTree();
show();
