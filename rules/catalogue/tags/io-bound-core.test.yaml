job: {state: COMPLETED, elapsedSeconds: 3600, cores: 1}
cases:
  - name: it only read
    job: {metrics: {cpu: 5, io-read: 40}}
    matches: true
  - name: it only wrote to a local disk
    job: {metrics: {cpu: 5, disk-write: 40}}
    matches: true
  - name: reading and writing add up to the bound
    job: {metrics: {cpu: 5, io-read: 0.5, io-write: 0.5}}
    matches: true
  - name: local disk traffic adds up to the bound
    job: {metrics: {cpu: 5, disk-read: 0.25, disk-write: 0.75}}
    matches: true
  - name: just under the bound
    job: {metrics: {cpu: 5, io-read: 0.5, io-write: 0.49}}
    matches: false
  - name: the same bytes seen twice do not add up
    job: {metrics: {cpu: 5, io-read: 0.6, disk-read: 0.6}}
    matches: false
  - name: one core counted as two threads
    job: {cores: 2, requestedCores: 1, metrics: {cpu: 5, io-read: 40}}
    matches: true
  - name: it asked for two cores
    job: {cores: 2, requestedCores: 2, metrics: {cpu: 5, io-read: 40}}
    matches: false
  - name: the core was busy
    job: {metrics: {cpu: 30, io-read: 40}}
    matches: false
  - name: an upper bound cannot prove traffic
    job: {metrics: {cpu: 5, io-read: {avg: 40, atMost: true}}}
    matches: false
  - name: traffic is not known
    job: {metrics: {cpu: 5}}
    matches: false
