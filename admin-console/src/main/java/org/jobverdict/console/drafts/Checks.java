package org.jobverdict.console.drafts;

import java.util.List;
import org.jobverdict.console.frame.Api;
import org.jobverdict.console.frame.ApiRefusal;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * What the compiler and the tests say of some rules.
 *
 * @param tests null if they were not run
 */
public record Checks(List<Remark> errors, List<Remark> warnings, @Nullable Tests tests) {

  /** The file is empty for the rules as a whole, and the line is 0 for a whole file. */
  public record Remark(String file, int line, String message) {
    public String place() {
      return line > 0 ? file + ":" + line : file;
    }
  }

  /** {@code failures} holds the first of those that failed. */
  public record Tests(int passed, int failed, List<Remark> failures) {}

  record Warnings(List<Remark> warnings) {}

  /** A stored version has errors if it is a merge with new built-in rules that went wrong. */
  static Mono<Checks> of(Visit visit, Version version, boolean runTests) {
    Api api = visit.api();
    return api.get(version.route("/warnings"), Warnings.class)
        .flatMap(
            found ->
                runTests
                    ? api.get(version.route("/tests"), Tests.class)
                        .map(tests -> new Checks(List.of(), found.warnings(), tests))
                    : Mono.just(new Checks(List.of(), found.warnings(), null)))
        .onErrorResume(
            ApiRefusal.class,
            refusal ->
                refusal.problem().has("errors")
                    ? Mono.just(refused(refusal))
                    : Mono.error(refusal));
  }

  static Checks refused(Refusal refusal) {
    JsonNode listed = refusal instanceof ApiRefusal answer ? answer.problem().get("errors") : null;
    List<Remark> errors =
        listed == null
            ? List.of(new Remark("", 0, String.valueOf(refusal.getMessage())))
            : List.of(Api.JSON.treeToValue(listed, Remark[].class));
    return new Checks(errors, List.of(), null);
  }

  public List<Remark> failures() {
    return tests == null ? List.of() : tests.failures();
  }

  public boolean sound() {
    return errors.isEmpty() && failures().isEmpty();
  }
}
