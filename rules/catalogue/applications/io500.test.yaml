job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: IO500_run3}
    matches: true
  - name: in the command line
    job: {commandLine: srun ./io500 config.ini}
    matches: true
  - name: in the script
    job: {script: cd io-500-dev}
    matches: true
  - name: a name that only looks alike
    job: {name: io50}
    matches: false
  - name: no text is known
    matches: false
