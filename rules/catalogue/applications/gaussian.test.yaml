job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: G16_opt}
    matches: true
  - name: in the command line
    job: {commandLine: srun g09 water.com}
    matches: true
  - name: in the script
    job: {script: g16 water.gjf}
    matches: true
  - name: a name that only looks alike
    job: {name: gaussian-process-img16}
    matches: false
  - name: no text is known
    matches: false
