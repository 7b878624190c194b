job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: TensorFlow2-fit}
    matches: true
  - name: in the command line
    job: {commandLine: srun apptainer exec tensorflow.sif python fit.py}
    matches: true
  - name: in the script
    job: {script: module load TensorFlow}
    matches: true
  - name: a name that only looks alike
    job: {name: tensor-network}
    matches: false
  - name: no text is known
    matches: false
