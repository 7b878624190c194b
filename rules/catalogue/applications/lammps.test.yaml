job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: myLAMMPSrun}
    matches: true
  - name: in the command line
    job: {commandLine: srun lmp_mpi -in in.melt}
    matches: true
  - name: in the script
    job: {script: lmp -in in.melt}
    matches: true
  - name: a name that only looks alike
    job: {name: helmpath}
    matches: false
  - name: no text is known
    matches: false
