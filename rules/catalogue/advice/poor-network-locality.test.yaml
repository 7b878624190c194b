job:
  state: COMPLETED
  elapsedSeconds: 3600
  nodeCount: 8
  cores: 512
  metrics: {network-locality: 4, mpi-bytes: 5000000000}
cases:
  - name: eight nodes on four switches
    matches: true
    advice: >-
      The 8 nodes exchanged much data, and hung on at least twice as many switches as they needed.
      Slurm chose them, but you can ask it to wait for closer ones. Set the number of switches and
      the longest wait, as in --switches=1@02:00:00.
  - name: both at their bounds
    job: {metrics: {network-locality: 2, mpi-bytes: 1000000000}}
    matches: true
  - name: closer than the bound
    job: {metrics: {network-locality: 1.9, mpi-bytes: 5000000000}}
    matches: false
  - name: less traffic than the bound
    job: {metrics: {network-locality: 4, mpi-bytes: 999999999}}
    matches: false
  - name: a run of 300 s
    job: {elapsedSeconds: 300}
    matches: true
  - name: a run of 299 s
    job: {elapsedSeconds: 299}
    matches: false
  - name: the topology is not known
    job: {metrics: {mpi-bytes: 5000000000}}
    matches: false
  - name: traffic is not known
    job: {metrics: {network-locality: 4}}
    matches: false
