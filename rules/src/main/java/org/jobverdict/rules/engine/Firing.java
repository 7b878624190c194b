package org.jobverdict.rules.engine;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.drools.base.base.ValueResolver;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.base.rule.consequence.Consequence;
import org.drools.core.rule.consequence.KnowledgeHelper;
import org.jobverdict.rules.advice.Cause;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Tag;
import org.jspecify.annotations.Nullable;

/**
 * What happens when one branch of a rule matches. It takes the place of the executable model's
 * consequence, which keeps its arguments in fields that all sessions share.
 */
final class Firing implements Consequence<KnowledgeHelper> {
  /** The global under which a session holds its job's {@link Findings}. */
  static final String FINDINGS = "findings";

  /**
   * A fact of the match that an indicator's value or a rule's advice reads.
   *
   * @param reader null unless the variable holds the {@link Given}
   */
  record Input(int slot, String variable, Given.@Nullable Reader reader) {
    Object of(KnowledgeHelper drools) {
      Object fact = drools.getMatch().getDeclarationValue(variable);
      return reader == null ? fact : Objects.requireNonNull(reader.read((Given) fact));
    }
  }

  private final Seat seat;
  private final CompiledRule rule;
  private final List<Input> inputs;
  private final BitSet presumed;
  private final Tag tag;

  /** Presumed are the seats on whose absence the branch relies, with all that they need. */
  Firing(Seat seat, CompiledRule rule, List<Input> inputs, BitSet presumed) {
    this.seat = seat;
    this.rule = rule;
    this.inputs = List.copyOf(inputs);
    this.presumed = presumed;
    tag = new Tag(seat.id());
  }

  @Override
  public String getName() {
    return RuleImpl.DEFAULT_CONSEQUENCE_NAME;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A compiled rule is its own identity.
  public void evaluate(KnowledgeHelper drools, ValueResolver globals) {
    Findings findings = (Findings) globals.getGlobal(FINDINGS);
    findings.last = rule;
    if (findings.failed.get(seat.index()) || seat.inForce(findings.facts.job()) != rule) {
      return;
    }
    if (findings.failed.intersects(presumed)) {
      // The absence of what could not be worked out proves nothing.
      fail(findings, drools, "it depends on a rule that failed");
      return;
    }
    try {
      if (seat.kind() == RuleKind.INDICATOR) {
        indicate(findings, drools);
      } else if (!inputs.isEmpty()) {
        noteCause(findings, drools);
      } else if (findings.matched[seat.index()] == null) {
        hold(findings, drools, seat.kind() == RuleKind.TAG ? tag : null);
        findings.matched[seat.index()] = rule;
      }
    } catch (RuntimeException e) {
      fail(findings, drools, Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
  }

  private void indicate(Findings findings, KnowledgeHelper drools) {
    @Nullable Object[] facts = new Object[rule.slots()];
    for (Input input : inputs) {
      facts[input.slot] = input.of(drools);
    }
    Indicator raised = rule.indicate(facts);
    if (raised != null) {
      Indicator held = (Indicator) findings.made[seat.index()];
      hold(findings, drools, held == null ? raised : rule.stronger(held, raised));
      findings.matched[seat.index()] = rule;
    }
  }

  private void noteCause(Findings findings, KnowledgeHelper drools) {
    Cause cause = findings.cause(seat.index());
    for (Input input : inputs) {
      cause = cause.with(input.of(drools));
    }
    findings.made[seat.index()] = cause;
    findings.matched[seat.index()] = rule;
  }

  private void fail(Findings findings, KnowledgeHelper drools, String cause) {
    hold(findings, drools, null);
    findings.matched[seat.index()] = null;
    findings.failed.set(seat.index());
    findings.failures.put(rule.rule().name(), cause);
  }

  /** Rules that name this id have a lower salience, so they see only the last fact held. */
  private void hold(Findings findings, KnowledgeHelper drools, @Nullable Object fact) {
    Object before = findings.made[seat.index()];
    findings.made[seat.index()] = fact;
    if (seat.named() && before != null && !(before instanceof Cause)) {
      drools.delete(before);
    }
    if (seat.named() && fact != null) {
      drools.insert(fact);
    }
  }
}
