package org.jobverdict.facts.job;

/** The fact that a job's verdict was contested, and that the dispute was accepted. */
public record Dispute() {}
