job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: ANSYS2024}
    matches: true
  - name: in the command line
    job: {commandLine: srun fluent 3ddp -g}
    matches: true
  - name: in the script
    job: {script: module load ansys}
    matches: true
  - name: a name that only looks alike
    job: {name: effluent}
    matches: false
  - name: no text is known
    matches: false
