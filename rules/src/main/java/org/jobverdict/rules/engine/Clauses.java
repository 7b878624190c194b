package org.jobverdict.rules.engine;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jobverdict.facts.job.Dispute;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.Job;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.job.MetricUnits;
import org.jobverdict.facts.job.NodeDown;
import org.jobverdict.rules.advice.Figures;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.ValueType;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Tag;
import org.jspecify.annotations.Nullable;

/** Puts the values that decided a condition into words. */
final class Clauses {
  private static final int LONGEST_TEXT = 60;
  private static final MathContext DIGITS = new MathContext(4);
  private static final String BYTES = " bytes";

  /** A page may show the amount beside a rule that misses the share. */
  private static final Map<String, String> AMOUNT_OF_SHARE =
      Map.of(
          MetricNames.GPU_MEMORY,
          MetricNames.GPU_MEMORY_BYTES,
          MetricNames.MEMORY_SHARE,
          MetricNames.MEMORY);

  private final Findings findings;
  private final double minimumRunSeconds;

  Clauses(Findings findings, double minimumRunSeconds) {
    this.findings = findings;
    this.minimumRunSeconds = minimumRunSeconds;
  }

  /** Why a pattern had no fact to look at. */
  Set<String> absent(Condition.Pattern pattern) {
    if (pattern.fact() == ValueType.DISPUTE) {
      return Set.of("no dispute was accepted");
    }
    if (pattern.fact() == ValueType.INCIDENT) {
      return Set.of("no incident touched the job");
    }
    if (pattern.fact() == ValueType.NODE_DOWN) {
      return Set.of("none of its nodes was seen to go down near its end");
    }
    String keys = String.join(" or ", pattern.keys());
    if (pattern.fact() != ValueType.METRIC) {
      return Set.of((pattern.fact() == ValueType.TAG ? "no tag " : "no indicator ") + keys);
    }
    if (!findings.facts.job().started()) {
      return Set.of("the job never started");
    }
    if (findings.tooShort) {
      return Set.of("the run was under " + number(minimumRunSeconds) + " s, so no metric counts");
    }
    if (keys.isEmpty()) {
      return Set.of("no metric was measured");
    }
    boolean needed =
        keys.equals(MetricNames.CPU)
            || (keys.equals(MetricNames.GPU) && findings.facts.needsGpuMetric());
    if (needed) {
      return Set.of(keys + " is missing (" + findings.facts.whyMissing(keys) + ")");
    }
    if (findings.facts.shown(keys) != null) {
      return Set.of(keys + " covers too little of the job");
    }
    String amount = AMOUNT_OF_SHARE.get(keys);
    return Set.of(
        amount == null || findings.facts.shown(amount) == null
            ? "no metric " + keys
            : "no metric " + keys + " (" + amount + " is known, but not as a share)");
  }

  /** The values that the checks read, and those bound, with the fact under test. */
  Set<String> present(
      Object fact, @Nullable Object[] earlier, List<Node.Check> checks, List<Compiled> bound) {
    List<Compiled> inputs = new ArrayList<>();
    checks.forEach(check -> inputs.addAll(check.inputs()));
    inputs.addAll(bound);
    Set<String> clauses = new LinkedHashSet<>();
    for (Compiled input : inputs) {
      if (!(input.source() instanceof Expression.Field field
          && field.field().key()
          && field.owner() instanceof Expression.Self)) {
        clauses.add(clause(input, fact, earlier));
      }
    }
    if (clauses.isEmpty() && fact instanceof Metric metric) {
      clauses.add(is(metric.name(), metric.avg(), metric.atMost(), unit(metric)));
    } else if (clauses.isEmpty() && fact instanceof Indicator indicator) {
      clauses.add(is("level of " + indicator.id(), indicator.level(), false, ""));
    } else if (fact instanceof Tag tag) {
      clauses.add("tagged " + tag.id());
    } else if (fact instanceof Dispute) {
      clauses.add("a dispute was accepted");
    } else if (fact instanceof Incident incident) {
      return about("incident " + incident.id() + " " + quote(incident.title()), clauses);
    } else if (fact instanceof NodeDown down) {
      return about(down.node() + " went down", clauses);
    }
    return clauses;
  }

  /** A job may have several such facts, so the clauses of each stay together. */
  private static Set<String> about(String fact, Set<String> clauses) {
    return Set.of(clauses.isEmpty() ? fact : fact + " (" + String.join(", ", clauses) + ")");
  }

  static String is(String subject, double value, boolean atMost, String unit) {
    if (Double.isNaN(value)) {
      return subject + " is not known";
    }
    String figure =
        unit.equals(BYTES) && Double.isFinite(value) ? Figures.bytes(value) : number(value) + unit;
    return subject + (atMost ? " is at most " : " is ") + figure;
  }

  /** Four digits, and every one before the point. */
  static String number(double value) {
    if (Double.isInfinite(value)) {
      return "infinite";
    }
    BigDecimal rounded =
        Math.abs(value) >= 1000
            ? BigDecimal.valueOf(Math.rint(value))
            : BigDecimal.valueOf(value).round(DIGITS);
    return rounded.stripTrailingZeros().toPlainString();
  }

  private static String clause(Compiled input, Object fact, @Nullable Object[] earlier) {
    Object value = input.term().value(fact, earlier);
    String subject;
    String unit = "";
    if (input.source() instanceof Expression.Operation call) {
      if (call.operator() != Operator.ATTRIBUTE) {
        return mentions(call, fact, Boolean.TRUE.equals(value));
      }
      subject = "attribute " + Operators.literals(call).get(0);
    } else if (input.source() instanceof Expression.Field field) {
      subject = subject(field, fact);
      unit = unit(field, fact);
    } else {
      subject = ((Expression.Variable) input.source()).name();
    }
    if (value instanceof Double number) {
      return is(subject, number, input.drawsOnBound(fact, earlier), unit);
    }
    if (value instanceof String text) {
      return subject + " is " + quote(text);
    }
    return subject + " is " + (value == null ? "not known" : value);
  }

  private static String mentions(Expression.Operation call, Object fact, boolean found) {
    List<String> keywords = Operators.literals(call);
    if (found && fact instanceof Job job) {
      boolean whole = call.operator() == Operator.MENTIONS_WORD;
      keywords =
          keywords.stream().filter(k -> whole ? job.mentionsWord(k) : job.mentions(k)).toList();
    }
    String list = String.join(" or ", keywords.stream().map(Clauses::quote).toList());
    return (found ? "the job mentions " : "the job does not mention ") + list;
  }

  private static String subject(Expression.Field read, Object fact) {
    FactField field = read.field();
    if (field.fact() == ValueType.JOB) {
      return field.name();
    }
    if (read.owner() instanceof Expression.Variable owner) {
      return owner.name() + "." + field.name();
    }
    String key = Fields.key(fact);
    if (key.isEmpty()) {
      return field.name();
    }
    return field.name().equals("avg") ? key : field.name() + " of " + key;
  }

  private static String unit(Expression.Field read, Object fact) {
    String name = read.field().name();
    if (read.owner() instanceof Expression.Self && fact instanceof Metric metric) {
      return name.equals("coverage") ? "" : unit(metric);
    }
    return name.endsWith("Bytes") ? BYTES : "";
  }

  private static String unit(Metric metric) {
    String unit = " " + MetricUnits.of(metric.name());
    return unit.equals(BYTES) || unit.equals(" %") ? unit : "";
  }

  private static String quote(String text) {
    String line = text.replace('\n', ' ');
    return line.codePointCount(0, line.length()) > LONGEST_TEXT
        ? '"' + line.substring(0, line.offsetByCodePoints(0, LONGEST_TEXT)) + "...\""
        : '"' + line + '"';
  }
}
