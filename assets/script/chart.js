// The chart of ops by dialect. The largest dialects get a colour each, and the others share the last.

const PALETTE = ['#4269d0', '#efb118', '#ff725c', '#3ca951', '#a463f2', '#6cc5b0', '#ff8ab7',
                 '#9c6b4e', '#9498a0'];
const NARROWEST_COLUMN = 2; // pixels; with more steps than fit so, the chart shows some in detail
const AXIS_WIDTH = 60;

// Gives each step its `counts` and `total`, and returns the names of the series.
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

function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 10) / 2));
  return Math.max(Math.ceil(value / unit / 2), 1) * unit * 2;
}

// At most `room` of the steps: the chosen one, and the smallest and the largest of each run.
function extremesOf(line, room, chosen) {
  if (line.length <= room) return line;
  const runLength = Math.ceil(line.length / Math.max(1, Math.floor((room - 1) / 2)));
  const kept = new Set([chosen]);
  for (let first = 0; first < line.length; first += runLength) {
    const run = line.slice(first, first + runLength);
    kept.add(run.reduce((least, step) => step.total < least.total ? step : least));
    kept.add(run.reduce((most, step) => step.total >= most.total ? step : most));
  }
  return line.filter(step => kept.has(step));
}

function drawColumn(step, x, width, yOf, isChosen, hasLabel) {
  const column = svg('a', {href: linkTo({step: step.id, view: 'step'}), class: isChosen ? 'chosen' : ''},
                     svg('title', {}, `${step.id} ${step.title}: ${plural(step.total, 'op')}`),
                     svg('rect', {class: 'column', x, y: 0, width, height: '100%', rx: 3}));
  const gap = width > 5 ? width * 0.15 : 0;
  let below = 0;
  step.counts.forEach((count, index) => {
    if (count)
      column.append(svg('rect', {x: x + gap, width: width - 2 * gap, y: yOf(below + count),
                                 height: yOf(below) - yOf(below + count), fill: PALETTE[index]}));
    below += count;
  });
  if (hasLabel)
    column.append(svg('text', {x: x + width / 2, y: yOf(0) + 14, 'text-anchor': 'middle'}, step.id));
  return column;
}

// The slider reaches every step, also those that have no column.
function drawSlider(line, chosen) {
  const slider = byId('slider');
  slider.hidden = line.length < 2;
  slider.max = line.length - 1;
  slider.value = line.findLastIndex(step => step.id <= chosen.id);
  slider.onchange = () => line[slider.value].node.click();
}

function drawChart(dialects, chosen) {
  const chart = byId('chart');
  const {width, height} = chart.getBoundingClientRect();
  const line = lineThrough(chosen);
  const shown = extremesOf(line, Math.floor((width - AXIS_WIDTH) / NARROWEST_COLUMN), chosen);
  byId('chart-title').textContent = `Ops by dialect after each step of ${chosen.session}` +
    (shown.length < line.length ? ' (the highs and lows; the slider has every step)' : '');
  byId('legend').replaceChildren(...dialects.map((name, index) => html(
    'li', {}, html('i', {style: `background: ${PALETTE[index]}`}), span('', name),
    span('faint', number(chosen.counts[index])))).reverse());
  drawSlider(line, chosen);

  const top = roundUp(shown.reduce((most, step) => Math.max(most, step.total), 1));
  const yOf = count => height - 20 - count / top * (height - 28);
  const each = Math.min(64, (width - AXIS_WIDTH) / shown.length);
  const labelStride = Math.ceil((String(line.at(-1)?.id).length * 7 + 8) / each);
  chart.replaceChildren(
    ...[0, top / 2, top].flatMap(count => [
      svg('line', {x1: AXIS_WIDTH, x2: width, y1: yOf(count), y2: yOf(count)}),
      svg('text', {x: AXIS_WIDTH - 6, y: yOf(count) + 4, 'text-anchor': 'end'}, number(count))]),
    ...shown.map((step, index) => drawColumn(step, AXIS_WIDTH + index * each, each, yOf,
                                             step === chosen, index % labelStride === 0)));
}
