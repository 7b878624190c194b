package org.jobverdict.rules.engine;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jobverdict.facts.job.Dispute;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.Job;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.NodeDown;
import org.jobverdict.rules.cluster.Counts;
import org.jobverdict.rules.cluster.Service;
import org.jobverdict.rules.syntax.FactField;
import org.jobverdict.rules.syntax.ValueType;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Tag;
import org.jspecify.annotations.Nullable;

/** Reads the fields of facts, with no reflection. */
final class Fields {
  /** A metric that is a bound was measured by its peak, so {@code max} alone is exact. */
  private static final List<String> BOUNDED = List.of("avg", "min", "avgMin", "avgMax", "value");

  private Fields() {}

  static Class<?> type(ValueType fact) {
    return switch (fact) {
      case JOB -> Job.class;
      case METRIC -> Metric.class;
      case INDICATOR -> Indicator.class;
      case TAG -> Tag.class;
      case DISPUTE -> Dispute.class;
      case INCIDENT -> Incident.class;
      case NODE_DOWN -> NodeDown.class;
      case NODE -> Counts.OfNode.class;
      case PARTITION -> Counts.OfPartition.class;
      case CLUSTER -> Counts.OfCluster.class;
      case SERVICE -> Service.class;
      default -> throw new IllegalArgumentException(fact + " is no fact");
    };
  }

  /** The name or id that tells a fact from the others of its type; empty if it has none. */
  static String key(Object fact) {
    if (fact instanceof Metric metric) {
      return metric.name();
    }
    if (fact instanceof Indicator indicator) {
      return indicator.id();
    }
    return fact instanceof Tag tag ? tag.id() : "";
  }

  /** Whether the field is only an upper bound in a fact that says {@code atMost}. */
  static boolean mayBeBound(FactField field) {
    return BOUNDED.contains(field.name());
  }

  static boolean atMost(@Nullable Object fact) {
    return (fact instanceof Metric metric && metric.atMost())
        || (fact instanceof Indicator indicator && indicator.atMost());
  }

  /** The same fact with its bounded fields at the other end of their range. */
  static @Nullable Object atLeast(@Nullable Object fact) {
    if (fact instanceof Metric m && m.atMost()) {
      return new Metric(m.name(), 0, 0, m.max(), 0, 0, true, m.source(), m.coverage());
    }
    if (fact instanceof Indicator i && i.atMost()) {
      return new Indicator(i.id(), i.level(), 0, i.low(), i.high(), true);
    }
    return fact;
  }

  static Term read(FactField field, Term owner) {
    if (field.key()) {
      return read(Object.class, Fields::key, owner);
    }
    String name = field.name();
    return switch (field.fact()) {
      case JOB ->
          switch (field.type()) {
            case NUMBER -> number(Job.class, jobNumber(name), owner);
            case BOOLEAN -> test(Job.class, jobFlag(name), owner);
            default -> read(Job.class, jobText(name), owner);
          };
      case METRIC ->
          switch (field.type()) {
            case NUMBER -> number(Metric.class, metricNumber(name), owner);
            case BOOLEAN -> test(Metric.class, Metric::atMost, owner);
            default -> read(Metric.class, Metric::source, owner);
          };
      case INCIDENT -> incident(name, owner);
      case NODE_DOWN -> nodeDown(name, owner);
      case NODE, PARTITION, CLUSTER -> counts(name, owner);
      case SERVICE -> service(name, owner);
      default ->
          field.type() == ValueType.NUMBER
              ? number(Indicator.class, indicatorNumber(name), owner)
              : test(Indicator.class, Indicator::atMost, owner);
    };
  }

  static <F> Term read(Class<F> type, Function<F, @Nullable String> field, Term owner) {
    return (self, facts) -> {
      Object fact = fact(owner, self, facts);
      return fact == null ? null : field.apply(type.cast(fact));
    };
  }

  static <F> Term.Test test(Class<F> type, Predicate<F> field, Term owner) {
    return (self, facts) -> {
      Object fact = fact(owner, self, facts);
      return fact != null && field.test(type.cast(fact));
    };
  }

  private static <F> Term.Numeric number(Class<F> type, ToDoubleFunction<F> field, Term owner) {
    return (self, facts) -> {
      Object fact = fact(owner, self, facts);
      return fact == null ? Double.NaN : field.applyAsDouble(type.cast(fact));
    };
  }

  /** Most fields are those of the fact under test, which spares a call that no JIT can inline. */
  @SuppressWarnings("ReferenceEquality") // There is one such term.
  private static @Nullable Object fact(
      Term owner, @Nullable Object self, @Nullable Object[] facts) {
    return owner == Term.SELF ? self : owner.value(self, facts);
  }

  private static Term incident(String name, Term owner) {
    return switch (name) {
      case "reason" -> read(Incident.class, Incident::reason, owner);
      case "group" -> read(Incident.class, Incident::group, owner);
      case "severity" -> read(Incident.class, Incident::severity, owner);
      case "title" -> read(Incident.class, Incident::title, owner);
      case "runShare" -> number(Incident.class, Incident::runShare, owner);
      case "nodeShare" -> number(Incident.class, Incident::nodeShare, owner);
      case "coversEnd" -> test(Incident.class, Incident::coversEnd, owner);
      case "wholeCluster" -> test(Incident.class, Incident::wholeCluster, owner);
      default -> throw unreadable(name);
    };
  }

  private static Term nodeDown(String name, Term owner) {
    return switch (name) {
      case "node" -> read(NodeDown.class, NodeDown::node, owner);
      case "reason" -> read(NodeDown.class, NodeDown::reason, owner);
      case "secondsAfterEnd" -> number(NodeDown.class, NodeDown::secondsAfterEnd, owner);
      case "maintenance" -> test(NodeDown.class, NodeDown::maintenance, owner);
      default -> throw unreadable(name);
    };
  }

  private static Term counts(String name, Term owner) {
    if (name.equals("name")) {
      return read(Counts.Fact.class, fact -> fact.counts().name(), owner);
    }
    ToDoubleFunction<Counts> field =
        switch (name) {
          case "nodes" -> Counts::nodes;
          case "endings" -> Counts::endings;
          case "usualFailureShare" -> Counts::usualFailureShare;
          case "outages" -> Counts::outages;
          case "nodesDown" -> Counts::nodesDown;
          case "longestOutageSeconds" -> Counts::longestOutageSeconds;
          case "failures" -> Counts::failures;
          case "failedUsers" -> Counts::failedUsers;
          case "failedNodes" -> Counts::failedNodes;
          case "userSpread" -> Counts::userSpread;
          case "nodeSpread" -> Counts::nodeSpread;
          case "launchErrors" -> Counts::launchErrors;
          case "launchErrorUsers" -> Counts::launchErrorUsers;
          case "stalledJobs" -> Counts::stalledJobs;
          case "stalledUsers" -> Counts::stalledUsers;
          case "stalledNodes" -> Counts::stalledNodes;
          default -> throw unreadable(name);
        };
    return number(Counts.Fact.class, fact -> field.applyAsDouble(fact.counts()), owner);
  }

  private static Term service(String name, Term owner) {
    return switch (name) {
      case "name" -> read(Service.class, Service::name, owner);
      case "state" -> read(Service.class, Service::state, owner);
      case "load" -> number(Service.class, Service::load, owner);
      case "warningSeconds" -> number(Service.class, Service::warningSeconds, owner);
      case "criticalSeconds" -> number(Service.class, Service::criticalSeconds, owner);
      default -> throw unreadable(name);
    };
  }

  private static Function<Job, @Nullable String> jobText(String name) {
    return switch (name) {
      case "cluster" -> Job::cluster;
      case "id" -> Job::id;
      case "user" -> Job::user;
      case "account" -> Job::account;
      case "partition" -> Job::partition;
      case "qos" -> Job::qos;
      case "reservation" -> Job::reservation;
      case "name" -> Job::name;
      case "state" -> Job::state;
      case "launchMode" -> Job::launchMode;
      case "commandLine" -> Job::commandLine;
      case "script" -> Job::script;
      case "gpuModel" -> Job::gpuModel;
      case "text" -> Job::text;
      default -> throw unreadable(name);
    };
  }

  private static ToDoubleFunction<Job> jobNumber(String name) {
    return switch (name) {
      case "exitCode" -> Job::exitCode;
      case "waitSeconds" -> Job::waitSeconds;
      case "elapsedSeconds" -> Job::elapsedSeconds;
      case "timeLimitSeconds" -> Job::timeLimitSeconds;
      case "nodes" -> Job::nodes;
      case "cores" -> Job::cores;
      case "requestedCores" -> Job::requestedCores;
      case "tasks" -> Job::tasks;
      case "gpus" -> Job::gpus;
      case "memoryBytes" -> Job::memoryBytes;
      case "nodeCores" -> Job::nodeCores;
      case "nodeGpus" -> Job::nodeGpus;
      default -> throw unreadable(name);
    };
  }

  private static Predicate<Job> jobFlag(String name) {
    return switch (name) {
      case "started" -> Job::started;
      case "running" -> Job::running;
      case "withoutGpus" -> Job::withoutGpus;
      case "gpuIdsKnown" -> Job::gpuIdsKnown;
      case "unevenAllocation" -> Job::unevenAllocation;
      case "firstNodeOnly" -> Job::firstNodeOnly;
      default -> throw unreadable(name);
    };
  }

  private static ToDoubleFunction<Metric> metricNumber(String name) {
    return switch (name) {
      case "avg" -> Metric::avg;
      case "min" -> Metric::min;
      case "max" -> Metric::max;
      case "avgMin" -> Metric::avgMin;
      case "avgMax" -> Metric::avgMax;
      case "coverage" -> Metric::coverage;
      default -> throw unreadable(name);
    };
  }

  private static ToDoubleFunction<Indicator> indicatorNumber(String name) {
    return switch (name) {
      case "level" -> Indicator::level;
      case "value" -> Indicator::value;
      case "low" -> Indicator::low;
      case "high" -> Indicator::high;
      default -> throw unreadable(name);
    };
  }

  private static IllegalStateException unreadable(String name) {
    return new IllegalStateException("the field " + name + " has no reader");
  }
}
