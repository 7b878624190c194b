job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: quantum-espresso-scf}
    matches: true
  - name: in the command line
    job: {commandLine: srun pw.x -in scf.in}
    matches: true
  - name: in the script
    job: {script: module load QuantumESPRESSO}
    matches: true
  - name: a name that only looks alike
    job: {name: graph.xml}
    matches: false
  - name: no text is known
    matches: false
