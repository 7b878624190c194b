job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 2
  cores: 16
  metrics: {cache-miss-ratio: 1.2, llc-misses: 90000000}
cases:
  - name: random access to a large array
    matches: true
    advice: >-
      Most of the data that missed the first cache had to come from main memory, so the cores
      spent much of their time waiting. Walk through arrays in the order in which they are stored,
      work on blocks that fit the cache, or use a tuned library such as BLAS.
  - name: just under the ratio
    job: {metrics: {cache-miss-ratio: 1.99, llc-misses: 90000000}}
    matches: true
  - name: at the ratio
    job: {metrics: {cache-miss-ratio: 2, llc-misses: 90000000}}
    matches: false
  - name: at the rate
    job: {metrics: {cache-miss-ratio: 1.2, llc-misses: 8000000}}
    matches: true
  - name: just under the rate
    job: {metrics: {cache-miss-ratio: 1.2, llc-misses: 7999999}}
    matches: false
  - name: the cores kept going
    job: {metrics: {cache-miss-ratio: 1.2, llc-misses: 90000000, ipc: 1}}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: L1 misses are not known
    job: {metrics: {llc-misses: 90000000}}
    matches: false
