job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: ORCA6_freq}
    matches: true
  - name: in the command line
    job: {commandLine: srun /opt/orca/orca job.inp}
    matches: true
  - name: in the script
    job: {script: orca job.inp}
    matches: true
  - name: a name that only looks alike
    job: {name: majorca}
    matches: false
  - name: no text is known
    matches: false
