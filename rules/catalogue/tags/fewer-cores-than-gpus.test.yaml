job: {state: COMPLETED, elapsedSeconds: 3600, gpus: 4}
cases:
  - name: one core for four GPUs
    job: {cores: 1}
    matches: true
  - name: one core short
    job: {cores: 3}
    matches: true
  - name: a core for each GPU
    job: {cores: 4}
    matches: false
  - name: a waiting job with no cores yet
    job: {state: PENDING, elapsedSeconds: 0, cores: 0}
    matches: false
  - name: the GPUs are not known
    job: {cores: 1, gpus: null}
    matches: false
  - name: the cores are not known
    matches: false
