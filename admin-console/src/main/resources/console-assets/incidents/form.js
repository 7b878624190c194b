// The form for an incident: a group narrows the reasons, and the grid and the field of nodes follow each other.
import { Grid } from '../availability/grid.js';
import { compress, expand } from './hosts.js';

const [group, reason, from, field, hint, picker] = ['group', 'reason', 'from', 'nodes', 'nodes-hint', 'picker'].map((id) => document.getElementById(id));
const groupOfReason = () => reason.selectedOptions[0].parentElement.dataset.group ?? '';

function narrow() {
  if (group.value && group.value !== groupOfReason()) reason.value = '';
  for (const options of reason.querySelectorAll('optgroup')) {
    options.hidden = options.disabled = group.value !== '' && options.dataset.group !== group.value;
  }
}

group.value = groupOfReason();
narrow();
group.addEventListener('change', narrow);

const wholeCluster = hint.textContent;
let anchor = null;

const grid = new Grid(picker.querySelector('.node-grid'), (index, event) => {
  const start = event.shiftKey ? (anchor ?? index) : index;
  anchor = index;
  change((picked) => {
    const adding = !picked.has(grid.nodes[index].node);
    for (const { node } of grid.nodes.slice(Math.min(start, index), Math.max(start, index) + 1)) {
      if (adding) picked.add(node);
      else picked.delete(node);
    }
  });
});
grid.box.setAttribute('aria-multiselectable', 'true');

/** Typed names that the grid lacks are kept, and so is a text that cannot be read. */
function change(edit) {
  const picked = expand(field.value);
  if (!picked) return field.focus();
  edit(picked);
  field.value = compress(picked);
  mark();
}

function mark() {
  const picked = expand(field.value);
  let known = 0;
  for (const { node, cell } of grid.nodes) {
    const selected = picked?.has(node) ?? false;
    if (selected) known++;
    if (cell.ariaSelected !== String(selected)) cell.ariaSelected = String(selected);
  }
  if (!picked) hint.textContent = 'This is not yet a list such as cn[01-04],gpu7.';
  else if (picked.size === 0) hint.textContent = wholeCluster;
  else {
    const strangers = grid.nodes.length > 0 ? picked.size - known : 0;
    hint.textContent = `${picked.size.toLocaleString('en-US')} node${picked.size === 1 ? '' : 's'}${strangers > 0 ? `, ${strangers.toLocaleString('en-US')} not on the grid` : ''}.`;
  }
}

async function load() {
  // An incident starts on a whole second, but the snapshot that showed its trouble may lie within it.
  const loaded = await grid.load(from.value.trim().replace(/[ T]\d\d:\d\d:\d\d$/, '$&.999'));
  anchor = null;
  picker.hidden = loaded && grid.nodes.length === 0;
  mark();
}

field.form.addEventListener('input', ({ target }) => target.removeAttribute('aria-invalid'));
field.addEventListener('input', mark);
from.addEventListener('change', load);
document.getElementById('pick-unavailable').addEventListener('click', () => {
  const unavailable = grid.nodes.filter((node) => node.available === false);
  change((picked) => unavailable.forEach(({ node }) => picked.add(node)));
  if (unavailable.length === 0) hint.textContent = 'No node is known to have been unavailable then.';
});
document.getElementById('pick-none').addEventListener('click', () => {
  field.value = '';
  mark();
});
picker.hidden = false;
load();
