job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: Amber22}
    matches: true
  - name: in the command line
    job: {commandLine: srun pmemd.cuda -O}
    matches: true
  - name: in the script
    job: {script: module load AmberTools}
    matches: true
  - name: a name that only looks alike
    job: {name: chamber}
    matches: false
  - name: no text is known
    matches: false
