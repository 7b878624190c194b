package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.drools.core.common.Memory;
import org.drools.core.common.NodeMemories;
import org.drools.core.reteoo.BetaMemory;
import org.drools.core.reteoo.PathMemory;
import org.drools.core.reteoo.SegmentMemory;
import org.drools.kiesession.session.StatefulKnowledgeSessionImpl;

/**
 * A Drools session that is used again and again. Drools' own {@code reset()} gathers the network's
 * segments in a new hash set each time, which costs a quarter of a verdict; this one remembers
 * them. {@code SameVerdictTest} holds it to the verdicts of fresh sessions.
 */
final class Session {
  final StatefulKnowledgeSessionImpl drools;

  // By class, since a call through their interface costs more than most resets do.
  private final List<BetaMemory<?>> joins = new ArrayList<>();
  private final List<PathMemory> paths = new ArrayList<>();
  private final List<Memory> others = new ArrayList<>();
  private final List<SegmentMemory> segments = new ArrayList<>();

  /** The ids of memories that are not made yet, or not in a segment. Drools waits for a need. */
  private final BitSet awaited = new BitSet();

  private final BitSet sorted = new BitSet();
  private final Set<SegmentMemory> known = Collections.newSetFromMap(new IdentityHashMap<>());

  Session(StatefulKnowledgeSessionImpl drools) {
    this.drools = drools;
    awaited.set(0, drools.getNodeMemories().length());
  }

  /** Forgets every fact and match. */
  void reset() {
    noteNewMemories();
    for (BetaMemory<?> join : joins) {
      join.reset();
    }
    for (PathMemory path : paths) {
      path.reset();
    }
    for (Memory other : others) {
      other.reset();
    }
    for (SegmentMemory segment : segments) {
      segment.reset(segment.getSegmentPrototype());
      if (segment.isSegmentLinked()) {
        segment.notifyRuleLinkSegment();
      }
    }
    drools.getAgenda().reset();
    drools.getFactHandleFactory().clear(0, 0);
    drools.getDefaultEntryPoint().reset();
    drools.setInitialFactHandle(drools.initInitialFact(null));
  }

  private void noteNewMemories() {
    NodeMemories memories = drools.getNodeMemories();
    for (int id = awaited.nextSetBit(0); id >= 0; id = awaited.nextSetBit(id + 1)) {
      Memory memory = memories.peekNodeMemory(id);
      if (memory == null) {
        continue;
      }
      if (!sorted.get(id)) {
        sorted.set(id);
        sort(memory);
      }
      SegmentMemory segment = memory.getSegmentMemory();
      if (segment != null) {
        awaited.clear(id);
        if (known.add(segment)) {
          segments.add(segment);
        }
      }
    }
  }

  private void sort(Memory memory) {
    if (memory instanceof BetaMemory<?> join) {
      joins.add(join);
    } else if (memory instanceof PathMemory path) {
      paths.add(path);
    } else {
      others.add(memory);
    }
  }
}
