job: {state: COMPLETED, elapsedSeconds: 3600, cores: 10, requestedCores: 2}
cases:
  - name: both cores that it asked for were busy
    job: {metrics: {cpu: 20}}
    matches: true
  - name: exactly 45 % of the request
    job: {metrics: {cpu: 9}}
    matches: true
  - name: just under 45 % of the request
    job: {metrics: {cpu: 8.9}}
    matches: false
  - name: it used the extra cores too
    job: {metrics: {cpu: 80}}
    matches: false
  - name: it asked for them all
    job: {requestedCores: 10, metrics: {cpu: 50}}
    matches: false
  - name: an upper bound cannot prove use
    job: {metrics: {cpu: {avg: 20, atMost: true}}}
    matches: false
  - name: the request is not known
    job: {requestedCores: null, metrics: {cpu: 20}}
    matches: false
  - name: CPU use is not known
    matches: false
