job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: runMATLABfit}
    matches: true
  - name: in the command line
    job: {commandLine: srun matlab -batch fit}
    matches: true
  - name: in the script
    job: {script: module load MATLAB/2024a}
    matches: true
  - name: a name that only looks alike
    job: {name: matplotlib}
    matches: false
  - name: no text is known
    matches: false
