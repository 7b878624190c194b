job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: BLASTP_nr}
    matches: true
  - name: in the command line
    job: {commandLine: srun blastn -query reads.fa}
    matches: true
  - name: in the script
    job: {script: tblastx -query reads.fa}
    matches: true
  - name: a name that only looks alike
    job: {name: blast-wave}
    matches: false
  - name: no text is known
    matches: false
