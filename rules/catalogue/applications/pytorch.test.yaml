job: {state: COMPLETED, elapsedSeconds: 3600}
cases:
  - name: in the name, in any letter case
    job: {name: PyTorch_resnet}
    matches: true
  - name: in the command line
    job: {commandLine: srun torchrun train.py}
    matches: true
  - name: in the script
    job: {script: python -m torch.distributed.run train.py}
    matches: true
  - name: a name that only looks alike
    job: {name: plasma-torches}
    matches: false
  - name: no text is known
    matches: false
