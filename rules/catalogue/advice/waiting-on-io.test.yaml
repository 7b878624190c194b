job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 1
  gpus: 0
  cores: 1
  metrics: {cpu: 5, io-read: 3, io-write: 1.5}
cases:
  - name: it copied files
    matches: true
    advice: >-
      CPU use was 5 %, probably because the job was waiting for data. It read and wrote 4.5 MB/s.
      That is fine for copying or unpacking. Otherwise, local scratch space or fewer, larger files
      may speed it up.
  - name: at the bound
    job: {metrics: {cpu: 5, io-write: 1}}
    matches: true
  - name: just under the bound
    job: {metrics: {cpu: 5, io-write: 0.99}}
    matches: false
  - name: four cores
    job: {cores: 4}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: traffic is not known
    job: {metrics: {cpu: 5}}
    matches: false
