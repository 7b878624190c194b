package org.jobverdict.rules.cluster;

/** A named service at one moment, with the time that it spent in trouble within the window. */
public record Service(
    String name, String state, double load, double warningSeconds, double criticalSeconds) {}
