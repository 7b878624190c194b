job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: one core
    job: {cores: 1}
    matches: true
  - name: two cores
    job: {cores: 2}
    matches: false
  - name: it asked for one and was given two
    job: {cores: 2, requestedCores: 1}
    matches: false
  - name: the cores are not known
    matches: false
