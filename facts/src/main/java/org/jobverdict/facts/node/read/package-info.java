/** Readers for what sinfo, scontrol, slurmrestd and sacctmgr say about nodes. */
@NullMarked
package org.jobverdict.facts.node.read;

import org.jspecify.annotations.NullMarked;
