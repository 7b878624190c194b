package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.base.rule.consequence.Consequence;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.core.rule.consequence.KnowledgeHelper;
import org.drools.kiesession.session.StatefulKnowledgeSessionImpl;
import org.drools.model.DSL;
import org.drools.model.PatternDSL;
import org.drools.model.Rule;
import org.drools.model.RuleItemBuilder;
import org.drools.model.impl.ModelImpl;
import org.drools.modelcompiler.CanonicalKiePackages;
import org.drools.modelcompiler.KieBaseBuilder;
import org.drools.modelcompiler.KiePackagesBuilder;
import org.jobverdict.facts.job.Job;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.engine.Branches.Find;
import org.jobverdict.rules.engine.Branches.Lead;
import org.jobverdict.rules.engine.Branches.Probe;
import org.jobverdict.rules.engine.Branches.Step;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.syntax.ValueType;
import org.kie.api.KieBase;
import org.kie.api.KieBaseConfiguration;
import org.kie.api.runtime.KieSessionConfiguration;
import org.kie.api.runtime.conf.ThreadSafeOption;

/** The rules as a Drools network, with a pool of sessions that each serve one job at a time. */
final class Network {
  /** Far above what checked rules reach, unless a job has thousands of metrics. */
  static final int MAX_FIRINGS = 100_000;

  static final String PACKAGE = "org.jobverdict.rules";

  private final Map<String, Seat> seats = new HashMap<>();
  private final Given.Places places = new Given.Places();

  // What some pattern still joins on, and so must be a fact of its own beside the Given.
  private final Set<String> metricNames = new HashSet<>();
  private boolean joinsJob;
  private boolean anyMetric;
  private final KieBase base;
  private final KieSessionConfiguration sessions;
  private final ConcurrentLinkedDeque<Session> idle = new ConcurrentLinkedDeque<>();

  /** Unless it is whole, it leaves out what needs a circumstance or a metric from series. */
  Network(List<Seat> all, Map<String, Integer> layers, boolean whole) {
    all.forEach(seat -> seats.put(seat.id(), seat));
    ModelImpl model = new ModelImpl(PACKAGE);
    Map<String, Firing> firings = new HashMap<>();
    for (Seat seat : all) {
      for (CompiledRule rule : seat.rules()) {
        for (List<Step> written : Branches.of(rule.conditions())) {
          if (!whole
              && written.stream().anyMatch(each -> findsCircumstance(each) || findsSeries(each))) {
            continue;
          }
          List<Step> branch =
              Compaction.of(
                  rule,
                  written.stream().filter(each -> whole || !forbidsSeries(each)).toList(),
                  places);
          Branches.finds(branch).forEach(this::noteJoin);
          String name = rule.rule().name() + "#" + firings.size();
          firings.put(name, firing(seat, rule, branch));
          model.addRule(rule(name, -layers.getOrDefault(seat.id(), 0), rule, branch));
        }
      }
    }
    base = base(model, name -> Objects.requireNonNull(firings.get(name)));
    sessions = RuleBaseFactory.newKnowledgeSessionConfiguration();
    sessions.setOption(ThreadSafeOption.NO);
  }

  /** Runs the rules on one job. Thread-safe. */
  void fire(Findings findings) {
    Session pooled = Objects.requireNonNullElseGet(idle.pollFirst(), this::newSession);
    StatefulKnowledgeSessionImpl session = pooled.drools;
    String trouble = "rules fired more than " + MAX_FIRINGS + " times";
    try {
      session.getGlobals().set(Firing.FINDINGS, findings);
      insert(findings, session);
      if (session.fireAllRules(MAX_FIRINGS) < MAX_FIRINGS) {
        pooled.reset();
        idle.addFirst(pooled);
        return;
      }
    } catch (RuntimeException e) {
      trouble = e.toString();
    }
    session.dispose();
    findings.abandon(trouble);
  }

  private void insert(Findings findings, StatefulKnowledgeSessionImpl session) {
    Job job = findings.facts.job();
    List<Metric> metrics = findings.tooShort ? List.of() : findings.facts.metrics();
    session.insert(places.fill(job, metrics));
    if (joinsJob) {
      session.insert(job);
    }
    findings.circumstances.forEach(session::insert);
    if (anyMetric || !metricNames.isEmpty()) {
      for (Metric metric : metrics) {
        if (anyMetric || metricNames.contains(metric.name())) {
          session.insert(metric);
        }
      }
    }
  }

  private synchronized Session newSession() {
    return new Session((StatefulKnowledgeSessionImpl) base.newKieSession(sessions, null));
  }

  private static boolean findsCircumstance(Step step) {
    return step instanceof Find find && find.fact().circumstance();
  }

  private static boolean findsSeries(Step step) {
    return step instanceof Find find
        && find.fact() == ValueType.METRIC
        && !find.keys().isEmpty()
        && find.keys().stream().noneMatch(MetricNames.WITHOUT_SERIES::contains);
  }

  private static boolean forbidsSeries(Step step) {
    return step instanceof Probe probe
        && !probe.wanted()
        && probe.steps().size() == 1
        && findsSeries(probe.steps().get(0));
  }

  private void noteJoin(Find find) {
    joinsJob |= find.fact() == ValueType.JOB;
    if (find.fact() == ValueType.METRIC) {
      metricNames.addAll(find.keys());
      anyMetric |= find.keys().isEmpty();
    }
  }

  /** The function gives the consequence for the name of each rule in the model. */
  static KieBase base(
      ModelImpl model, Function<String, Consequence<KnowledgeHelper>> consequences) {
    KieBaseConfiguration configuration = RuleBaseFactory.newKnowledgeBaseConfiguration();
    KiePackagesBuilder builder = new KiePackagesBuilder(configuration);
    builder.addModel(model);
    CanonicalKiePackages packages = builder.build();
    packages.getKiePackages().stream()
        .flatMap(each -> each.getRules().stream())
        .forEach(rule -> ((RuleImpl) rule).setConsequence(consequences.apply(rule.getName())));
    return new KieBaseBuilder(configuration).createKieBase(packages);
  }

  static Rule rule(String name, int salience, CompiledRule rule, List<Step> branch) {
    List<RuleItemBuilder<?>> items = new ArrayList<>(new Patterns(rule.slots()).of(branch));
    items.add(DSL.execute(() -> {}));
    return PatternDSL.rule(PACKAGE, name)
        .attribute(Rule.Attribute.SALIENCE, salience)
        .build(items.toArray(new RuleItemBuilder<?>[0]));
  }

  private Firing firing(Seat seat, CompiledRule rule, List<Step> branch) {
    List<Firing.Input> inputs = new ArrayList<>();
    BitSet presumed = new BitSet();
    for (int place = 0; place < branch.size(); place++) {
      String variable = Patterns.variable(place);
      if (branch.get(place) instanceof Lead lead && seat.kind() == RuleKind.INDICATOR) {
        rule.value().slots().stream()
            .filter(lead.readers()::containsKey)
            .forEach(
                slot -> inputs.add(new Firing.Input(slot, variable, lead.readers().get(slot))));
      } else if (branch.get(place) instanceof Find find && seat.kind() == RuleKind.INDICATOR) {
        find.slots().stream()
            .filter(rule.value().slots()::contains)
            .forEach(slot -> inputs.add(new Firing.Input(slot, variable, null)));
      } else if (branch.get(place) instanceof Find find
          && findsCircumstance(find)
          && seat.kind() != RuleKind.TAG) {
        inputs.add(new Firing.Input(find.slots().get(0), variable, null));
      }
      presume(branch.get(place), false, presumed);
    }
    return new Firing(seat, rule, inputs, presumed);
  }

  private void presume(Step step, boolean negated, BitSet presumed) {
    if (step instanceof Probe probe) {
      probe.steps().forEach(inner -> presume(inner, negated || !probe.wanted(), presumed));
    } else if (negated && step instanceof Find find && find.fact() != ValueType.METRIC) {
      addWithNeeds(find.keys(), presumed);
    }
  }

  private void addWithNeeds(List<String> ids, BitSet presumed) {
    for (Seat seat : ids.stream().map(seats::get).filter(Objects::nonNull).toList()) {
      if (!presumed.get(seat.index())) {
        presumed.set(seat.index());
        for (CompiledRule rule : seat.rules()) {
          rule.rule().dependencies().forEach(needed -> addWithNeeds(needed.keys(), presumed));
        }
      }
    }
  }
}
