package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.drools.core.common.Memory;
import org.drools.core.common.NodeMemories;
import org.drools.core.reteoo.SegmentMemory;
import org.drools.kiesession.session.StatefulKnowledgeSessionImpl;

/**
 * A Drools session that is used again and again. Drools' own {@code reset()} gathers the network's
 * segments in a new hash set each time, which costs a quarter of a verdict; this one remembers
 * them. {@code SameVerdictTest} holds it to the verdicts of fresh sessions.
 */
final class Session {
  final StatefulKnowledgeSessionImpl drools;

  private final Set<SegmentMemory> known = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<SegmentMemory> segments = new ArrayList<>();

  /** The segment that each memory was last seen in. Drools makes both when first needed. */
  private final SegmentMemory[] seenIn;

  Session(StatefulKnowledgeSessionImpl drools) {
    this.drools = drools;
    seenIn = new SegmentMemory[drools.getNodeMemories().length()];
  }

  /** Forgets every fact and match. */
  @SuppressWarnings("ReferenceEquality") // Segments are equal if they stand for the same nodes.
  void reset() {
    NodeMemories memories = drools.getNodeMemories();
    for (int id = 0; id < seenIn.length; id++) {
      Memory memory = memories.peekNodeMemory(id);
      if (memory != null) {
        memory.reset();
        SegmentMemory segment = memory.getSegmentMemory();
        if (segment != seenIn[id]) {
          seenIn[id] = segment;
          if (known.add(segment)) {
            segments.add(segment);
          }
        }
      }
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
}
