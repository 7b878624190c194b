job:
  state: COMPLETED
  elapsedSeconds: 3600
  partition: gpu-a100
  cores: 8
  gpus: 0
cases:
  - name: no GPU was asked for
    matches: true
    advice: >-
      The job ran in gpu-a100, but Slurm recorded no GPU for it. The cores and memory that it
      takes can leave the GPUs of a node unusable. If it needs a GPU, ask for one with --gpus=1.
      If not, submit it to a partition without GPUs.
  - name: the name is in capitals
    job: {partition: GPU}
    matches: true
  - name: it had a GPU
    job: {gpus: 1}
    matches: false
  - name: it had a fraction of one
    job: {sharesGpu: true}
    matches: false
  - name: another partition
    job: {partition: normal}
    matches: false
  - name: a partition for jobs without GPUs
    job: {partition: non-gpu}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: the number of GPUs is not known
    job: {gpus: null}
    matches: false
