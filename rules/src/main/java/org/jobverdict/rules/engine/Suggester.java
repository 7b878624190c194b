package org.jobverdict.rules.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.drools.base.base.ValueResolver;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.base.rule.consequence.Consequence;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.core.rule.consequence.KnowledgeHelper;
import org.drools.kiesession.session.StatefulKnowledgeSessionImpl;
import org.drools.model.impl.ModelImpl;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.rules.cluster.Conditions;
import org.jobverdict.rules.cluster.Suggestions;
import org.jobverdict.rules.engine.Branches.Find;
import org.jobverdict.rules.engine.Branches.Step;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleBook;
import org.jobverdict.rules.syntax.Trouble;
import org.jobverdict.rules.syntax.ValueType;
import org.jobverdict.rules.verdict.Suggestion;
import org.kie.api.KieBase;
import org.kie.api.runtime.KieSessionConfiguration;
import org.kie.api.runtime.conf.ThreadSafeOption;

/** Runs cluster rules, in Drools sessions of their own. Thread-safe. */
public final class Suggester {
  private static final String MATCHED = "matched";

  private final List<Rule> rules;

  /** Built on first use, since most rule sets only ever judge jobs. */
  private final Map<String, Map<ValueType, KieBase>> bases = new ConcurrentHashMap<>();

  /** Rules that are not switched on are left out altogether. */
  public Suggester(RuleBook book, Predicate<Rule> switchedOn) {
    rules = book.rules().stream().filter(Rule::ofCluster).filter(switchedOn).toList();
  }

  public List<Suggestion> suggest(ClusterHistory history) {
    return Suggestions.find(
        rules,
        rule -> new Sessions(bases.computeIfAbsent(rule.name(), any -> build(rule))),
        history);
  }

  public Duration reach() {
    return Suggestions.reach(rules);
  }

  /** One network for each subject, so that a look at a node fires no branch about the cluster. */
  private static Map<ValueType, KieBase> build(Rule rule) {
    CompiledRule compiled = RuleCompiler.compile(rule);
    Map<ValueType, ModelImpl> models = new EnumMap<>(ValueType.class);
    int number = 0;
    for (List<Step> branch : Branches.of(compiled.conditions())) {
      models
          .computeIfAbsent(subject(rule, branch), any -> new ModelImpl(Network.PACKAGE))
          .addRule(Network.rule(rule.name() + "#" + number++, 0, compiled, branch));
    }
    Map<ValueType, KieBase> bases = new EnumMap<>(ValueType.class);
    models.forEach(
        (subject, model) -> bases.put(subject, Network.base(model, name -> new Noting())));
    return bases;
  }

  /** A cluster that is only asked for its name is no subject beside a service. */
  private static ValueType subject(Rule rule, List<Step> branch) {
    return branch.stream()
        .flatMap(step -> step instanceof Find find ? Stream.of(find.fact()) : Stream.empty())
        .filter(fact -> !Trouble.counted(rule, fact).isEmpty())
        .min(Comparator.naturalOrder())
        .orElse(ValueType.SERVICE);
  }

  /** Notes the facts of a match. */
  private static final class Noting implements Consequence<KnowledgeHelper> {
    @Override
    public String getName() {
      return RuleImpl.DEFAULT_CONSEQUENCE_NAME;
    }

    @Override
    public void evaluate(KnowledgeHelper drools, ValueResolver globals) {
      ((Sessions) globals.getGlobal(MATCHED)).matched.addAll(drools.getMatch().getObjects());
    }
  }

  private static final class Sessions implements Conditions {
    private final Map<ValueType, Session> sessions = new EnumMap<>(ValueType.class);
    private List<Object> matched = new ArrayList<>();

    Sessions(Map<ValueType, KieBase> bases) {
      KieSessionConfiguration configuration = RuleBaseFactory.newKnowledgeSessionConfiguration();
      configuration.setOption(ThreadSafeOption.NO);
      synchronized (bases) {
        bases.forEach(
            (subject, base) ->
                sessions.put(
                    subject,
                    new Session(
                        (StatefulKnowledgeSessionImpl) base.newKieSession(configuration, null))));
      }
    }

    @Override
    public Set<ValueType> subjects() {
      return sessions.keySet();
    }

    @Override
    public List<Object> match(ValueType subject, List<Object> facts) {
      Session session = Objects.requireNonNull(sessions.get(subject));
      matched = new ArrayList<>();
      session.drools.getGlobals().set(MATCHED, this);
      facts.forEach(session.drools::insert);
      session.drools.fireAllRules();
      session.reset();
      return matched;
    }

    @Override
    public void close() {
      sessions.values().forEach(session -> session.drools.dispose());
    }
  }
}
