// Fills in how often each rule matched. Counting can take seconds, so the page does not wait for it.
const source = document.querySelector('[data-usage]');

async function read(address) {
  const rules = [];
  for (let cursor = ''; cursor != null; ) {
    const answer = await fetch(cursor ? `${address}&cursor=${encodeURIComponent(cursor)}` : address);
    if (!answer.ok) throw new Error(answer.statusText);
    const page = await answer.json();
    rules.push(...page.items);
    cursor = page.next;
  }
  return rules;
}

if (source) {
  try {
    const counts = [];
    for (const address of JSON.parse(source.dataset.usage)) counts.push(...(await read(address)));
    for (const cell of document.querySelectorAll('[data-count]')) {
      const sum = counts.filter((each) => each.id === cell.dataset.rule).reduce((all, each) => all + each[cell.dataset.count], 0);
      cell.textContent = sum.toLocaleString('en-US');
      cell.className = sum === 0 ? 'text-body-secondary' : 'fw-semibold';
    }
    source.dataset.counted = 'true';
  } catch {
    document.getElementById('usage-note').textContent = 'Could not load the counts of the last';
  }
}
