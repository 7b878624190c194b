// A rule's form: its rows of conditions, and the DRL that it would give.
const TOKEN = /(?<comment>\/\/.*)|(?<string>"[^"]*"|'[^']*')|(?<annotation>@\w+)|\b(?<keyword>rule|when|then|end|not|exists|or|and|in)\b/g;
const OPERATORS = { BOOLEAN: /^==$/, NUMBER: /[=<>]|in$/, TEXT: /^[=!]=$|[a-z]/ };

const form = document.getElementById('rule');
const drl = document.getElementById('drl');
const fault = document.getElementById('fault');
const stored = drl.dataset.stored && new Set(drl.textContent.split(/\r?\n/));

function span(className, ...content) {
  const element = Object.assign(document.createElement('span'), { className });
  element.append(...content);
  return element;
}

function coloured(line) {
  const parts = [];
  let at = 0;
  for (const token of line.matchAll(TOKEN)) {
    parts.push(line.slice(at, token.index), span(Object.keys(token.groups).find((name) => token.groups[name]), token[0]));
    at = token.index + token[0].length;
  }
  return span(stored && !stored.has(line) ? 'changed' : '', ...parts, line.slice(at));
}

function show(text) {
  drl.replaceChildren(...text.split(/\r?\n/).map(coloured));
}

let timer;
let asking = false;

/** One request at a time, since each has the whole rule set parsed. */
async function preview() {
  if (asking) return later();
  asking = true;
  const answer = await fetch(form.dataset.preview, { method: 'POST', body: new URLSearchParams(new FormData(form)) })
    .then((response) => response.json())
    .catch(() => ({}));
  asking = false;
  if (answer.drl) show(answer.drl);
  fault.textContent = answer.drl ? '' : answer.error || 'The DRL could not be loaded.';
  fault.hidden = Boolean(answer.drl);
  drl.hidden = !answer.drl;
}

function later() {
  clearTimeout(timer);
  timer = setTimeout(preview, 400);
}

/** Offers the operators and values that suit a comparison's subject. */
function suit(row) {
  const subject = row.querySelector('.subject')?.selectedOptions[0];
  if (!subject) return;
  const { type, values = '' } = subject.dataset;
  const operator = row.querySelector('.operator');
  for (const option of operator.options) option.hidden = !OPERATORS[type].test(option.value);
  if (operator.selectedOptions[0].hidden) operator.value = '==';
  row.querySelector('.named').setAttribute('list', subject.value === 'attribute' ? '' : 'metrics');
  const id = `values-${subject.value}`;
  if (!document.getElementById(id)) {
    const list = Object.assign(document.createElement('datalist'), { id });
    list.append(...(type === 'BOOLEAN' ? 'true false' : values).split(' ').filter(Boolean).map((value) => new Option(value)));
    form.append(list);
  }
  const value = row.querySelector('[name="test.value"]');
  value.setAttribute('list', id);
  value.placeholder = { BOOLEAN: 'true or false', NUMBER: 'number', TEXT: 'text' }[type];
}

form.addEventListener('input', ({ target }) => {
  if (target.matches('.subject')) suit(target.parentElement);
  if (target.name !== 'message') later();
});
form.addEventListener('submit', () => clearTimeout(timer));
form.addEventListener('click', ({ target }) => {
  const button = target.closest('button[type=button]');
  if (!button) return;
  if (button.dataset.add) {
    const row = document.getElementById(`${button.dataset.add}-row`).content.firstElementChild.cloneNode(true);
    document.getElementById(`${button.dataset.add}-rows`).append(row);
    suit(row);
    row.querySelector('select').focus();
  } else if ('remove' in button.dataset) {
    const row = button.parentElement;
    (row.nextElementSibling?.querySelector('[data-remove]') ?? form.querySelector('[data-add]')).focus();
    row.remove();
  } else {
    const advice = form.elements.advice;
    advice.setRangeText(button.textContent, advice.selectionStart, advice.selectionEnd, 'end');
    advice.focus();
  }
  later();
});

form.querySelectorAll('.condition').forEach(suit);
show(drl.textContent);
if (form.dataset.unsaved) preview();
if (form.elements.bound) import('./bounds.js');
