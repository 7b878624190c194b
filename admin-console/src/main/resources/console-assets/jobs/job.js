// A job's page: fetches and draws its series, and opens the rule that a link leads to.

const GIB = 2 ** 30;

/** A line that spans the whole run, and breaks where nothing was measured. */
function line(item, page, divisor) {
  const x = [Math.min(item.seconds[0], Date.parse(page.from) / 1000)];
  const y = [null];
  item.seconds.forEach((second, i) => {
    if (i > 0 && second - item.seconds[i - 1] > 2 * item.stepSeconds) {
      x.push(second - 1);
      y.push(null);
    }
    x.push(second);
    y.push(item.mean[i] / divisor);
  });
  x.push(Date.parse(page.to) / 1000);
  y.push(null);
  const name = item.part === null ? item.node : `${item.node} ${page.by === 'gpu' ? 'GPU' : 'core'} ${item.part}`;
  return { name, colour: '', x, y };
}

async function load(figure, skip) {
  const status = figure.querySelector('[role=status]');
  const button = figure.querySelector('button');
  const offer = (label, next) => {
    button.hidden = label === null;
    button.textContent = label;
    button.onclick = () => load(figure, next);
  };
  figure.dataset.loading = '';
  status.textContent = 'Loading…';
  try {
    const [answer, { draw }] = await Promise.all([fetch(`${figure.dataset.series}&skip=${skip}`), import('../charts.js')]);
    if (!answer.ok) throw new Error((await answer.json().catch(() => ({}))).detail ?? '');
    const page = await answer.json();
    const spec = JSON.parse(figure.dataset.spec);
    const bytes = spec.unit === 'bytes';
    const items = page.items.filter((item) => item.seconds.length > 0);
    figure.querySelector('.chart-area').hidden = items.length === 0;
    if (items.length > 0) {
      figure.hidden = false;
      document.getElementById('no-series')?.remove();
      draw(figure.querySelector('canvas'), { ...spec, unit: bytes ? 'GiB' : spec.unit, lines: items.map((item) => line(item, page, bytes ? GIB : 1)) });
    }
    const paged = skip > 0 || page.next !== null;
    const failed = page.failedSources.length > 0;
    status.textContent = [
      failed && `No answer from ${page.failedSources.join(', ')}.`,
      items.length === 0 && !failed && 'No source has these series.',
      items.length > 0 && paged && `Nodes ${items[0].node} to ${items.at(-1).node}.`,
    ].filter(Boolean).join(' ');
    if (failed && items.length === 0) offer('Try again', skip);
    else if (page.next !== null) offer('Next nodes', page.next);
    else offer(paged ? 'First nodes' : null, 0);
    // Without lines, it would leave a hole among the charts.
    figure.classList.toggle('order-last', items.length === 0 && !paged);
  } catch (error) {
    status.textContent = `The series could not be loaded. ${error.message}`;
    offer('Try again', skip);
  }
  delete figure.dataset.loading;
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  target?.closest('details')?.setAttribute('open', '');
  return target;
}

document.querySelectorAll('a[href^="#rule-"]').forEach((link) => link.addEventListener('click', () => reveal(link.hash)));
reveal(location.hash)?.scrollIntoView();

// One at a time, since the service reads only a few series at once.
for (const figure of document.querySelectorAll('figure[data-series]')) await load(figure, 0);
