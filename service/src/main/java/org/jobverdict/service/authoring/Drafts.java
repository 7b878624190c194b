package org.jobverdict.service.authoring;

import java.net.URI;
import java.util.List;
import org.jobverdict.rules.RuleError;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.rulesets.RuleSets;
import org.jobverdict.service.rulesets.Version;
import org.jobverdict.service.rulesets.Versions;
import org.jobverdict.service.web.Refusal;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Makes drafts. Every edit ends here, so nothing is stored that the guard has not passed. */
@Component
class Drafts {
  private static final int MAX_MESSAGE = 4000;

  private final Versions versions;
  private final Workshop workshop;
  private final AuditLog audit;

  private record Checked(List<RuleError> warnings, TestReport tests) {}

  Drafts(Versions versions, Workshop workshop, AuditLog audit) {
    this.versions = versions;
    this.workshop = workshop;
    this.audit = audit;
  }

  /** A failing test does not stop a draft, only its publication. */
  Mono<ResponseEntity<DraftView>> create(
      Caller caller, Version base, String message, RuleFiles files) {
    return versions
        .publishedAncestor(base)
        .map(origin -> origin.equals(base.version()) ? message : joined(base.message(), message))
        .flatMap(whole -> create(caller, base.version(), base.builtIn(), whole, files));
  }

  Mono<ResponseEntity<DraftView>> create(
      Caller caller, String base, int builtIn, String message, RuleFiles files) {
    if (message.length() > MAX_MESSAGE) {
      throw Refusal.unprocessable("message is longer than " + MAX_MESSAGE + " characters.");
    }
    Mono<String> store =
        audit.recording(
            caller.name(),
            Mono.defer(() -> versions.add(base, builtIn, caller.name(), message, files)),
            version -> new AuditLog.Change("rules.draft", version, message));
    return workshop
        .run(() -> check(files))
        .flatMap(
            checked ->
                store.map(
                    version -> new DraftView(version, base, checked.warnings(), checked.tests())))
        .map(
            draft ->
                ResponseEntity.created(URI.create("/api/v1/rule-sets/" + draft.version()))
                    .body(draft));
  }

  /** Only the last draft of a chain is published, so it carries the reasons of all of them. */
  private static String joined(String earlier, String message) {
    String both = (earlier + "\n" + message).strip();
    return earlier.endsWith(message) ? earlier : both.length() > MAX_MESSAGE ? message : both;
  }

  private static Checked check(RuleFiles files) {
    RuleSet rules = RuleSets.compile(files, "draft");
    return new Checked(rules.warnings(), TestReport.of(files, rules));
  }
}
