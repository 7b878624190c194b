job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: AlphaFold3_dimer}
    matches: true
  - name: in the command line
    job: {commandLine: srun colabfold_batch in.fasta out}
    matches: true
  - name: in the script
    job: {script: python run_alphafold.py}
    matches: true
  - name: a name that only looks alike
    job: {name: alpha-helix-fold}
    matches: false
  - name: no text is known
    matches: false
