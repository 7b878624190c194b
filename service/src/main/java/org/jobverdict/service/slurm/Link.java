package org.jobverdict.service.slurm;

/** A cluster, with the way to its Slurm. */
record Link(String cluster, SlurmSettings settings, SlurmClient client) {}
