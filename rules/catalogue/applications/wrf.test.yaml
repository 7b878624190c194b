job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: WRF4_domain2}
    matches: true
  - name: in the command line
    job: {commandLine: srun ./wrf.exe}
    matches: true
  - name: in the script
    job: {script: module load WRF}
    matches: true
  - name: a name that only looks alike
    job: {name: pwrflow}
    matches: false
  - name: no text is known
    matches: false
