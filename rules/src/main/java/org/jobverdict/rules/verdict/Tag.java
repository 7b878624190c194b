package org.jobverdict.rules.verdict;

/** A property of a job that has no level, as a fact for later rules. */
public record Tag(String id) {}
