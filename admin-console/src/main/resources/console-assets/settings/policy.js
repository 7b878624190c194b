// A stored policy's form holds both its terms and the period of a trial.
const terms = document.querySelector('#terms');
const attempt = terms.querySelector('[value=try]');
const ofTrial = (field) => field.type === 'date';

// Arming takes the saved terms, so it waits while others are shown.
terms.addEventListener('input', ({ target }) => {
  if (ofTrial(target)) return;
  document.querySelector('#unsaved').hidden = false;
  document.querySelector('[value=arm]')?.setAttribute('disabled', '');
});

// Enter would press the form's first button, and save terms that were only to be tried.
terms.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || !ofTrial(event.target)) return;
  event.preventDefault();
  terms.requestSubmit(attempt);
});

// Replaying series can take a minute, during which the old page stays.
const label = attempt.textContent;
terms.addEventListener('submit', ({ submitter }) => {
  if (submitter === attempt) attempt.textContent = 'Trying…';
});
addEventListener('pageshow', () => (attempt.textContent = label));
