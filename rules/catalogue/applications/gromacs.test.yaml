job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: GROMACS2024}
    matches: true
  - name: in the command line
    job: {commandLine: srun gmx_mpi grompp}
    matches: true
  - name: in the script
    job: {script: mdrun -deffnm md}
    matches: true
  - name: a name that only looks alike
    job: {name: gmxtools}
    matches: false
  - name: no text is known
    matches: false
