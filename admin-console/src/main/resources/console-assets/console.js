// What every page loads: charts, questions before a change, and calls of the API.

/** Like fetch, for an address from Visit.data, with the CSRF token. A plain object is sent as JSON. */
export function call(method, url, body, headers = {}, signal = undefined) {
  const json = body?.constructor === Object;
  const token = document.querySelector('meta[name=csrf]').content;
  return fetch(url, {
    method,
    signal,
    body: json ? JSON.stringify(body) : body,
    headers: { 'X-CSRF-TOKEN': token, ...(json && { 'Content-Type': 'application/json' }), ...headers },
  });
}

/** Text among the children stays text. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Such as "1 job" or "2,400 jobs". */
export const count = (number, noun) => `${number.toLocaleString('en-US')} ${noun}${number === 1 ? '' : 's'}`;

document.addEventListener('submit', (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

const canvases = document.querySelectorAll('canvas[data-chart]');
if (canvases.length > 0) {
  import('./charts.js').then(({ draw }) => canvases.forEach((canvas) => draw(canvas, JSON.parse(canvas.dataset.chart))));
}
