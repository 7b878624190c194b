package org.jobverdict.service.sources;

/** Beans of this type hear when a prolog or epilog has spoken. They must not block. */
public interface JobEventListener {
  void heard(String cluster, String rawId);
}
