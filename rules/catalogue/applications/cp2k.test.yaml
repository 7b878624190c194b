job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: CP2K_water}
    matches: true
  - name: in the command line
    job: {commandLine: srun cp2k.psmp -i md.inp}
    matches: true
  - name: in the script
    job: {script: module load cp2k/2024.1}
    matches: true
  - name: a name that only looks alike
    job: {name: cp2-backup}
    matches: false
  - name: no text is known
    matches: false
