job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: VASP6-relax}
    matches: true
  - name: in the command line
    job: {commandLine: srun vasp_std}
    matches: true
  - name: in the script
    job: {script: mpirun vasp_gam}
    matches: true
  - name: a name that only looks alike
    job: {name: canvasplot}
    matches: false
  - name: no text is known
    matches: false
