package org.jobverdict.cli.remote;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jobverdict.cli.terminal.Refusal;
import org.jobverdict.rules.RuleError;
import org.jobverdict.rules.RuleFiles;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The versions of a service's rules. What it sends is checked like any other input. */
public final class RemoteRules {
  static final String VERSION = "\\w{1,40}";

  private final Remote remote;
  private final Function<RuleError, String> describe;

  /** One version, with its text. */
  public record Version(String version, RuleFiles files) {}

  /**
   * A draft that was made.
   *
   * @param failures the first of the failed tests
   */
  public record Draft(
      String version, List<RuleError> warnings, int passed, int failed, List<RuleError> failures) {}

  /** The function words an error in a file. */
  public RemoteRules(Remote remote, Function<RuleError, String> describe) {
    this.remote = remote;
    this.describe = describe;
  }

  public Version active() {
    return version(remote.get("/rule-sets/active"));
  }

  /** Null if the service has no such version. */
  public @Nullable Version find(String version) {
    Remote.Answer answer = remote.get("/rule-sets/" + version);
    return answer.status() == 404 ? null : version(answer);
  }

  public Draft draft(String base, String message, Map<String, String> put, List<String> delete) {
    Remote.Answer answer =
        remote.post(
            "/rule-sets", Map.of("base", base, "message", message, "put", put, "delete", delete));
    JsonNode tests = answer.body().path("tests");
    return new Draft(
        number(answer, 201),
        errors(answer.body().path("warnings")),
        tests.path("passed").intValue(0),
        tests.path("failed").intValue(0),
        errors(tests.path("failures")));
  }

  public void publish(String version) {
    number(remote.post("/rule-sets/" + version + "/publish", Map.of()), 200);
  }

  private Version version(Remote.Answer answer) {
    String number = number(answer, 200);
    JsonNode all = answer.body().path("files");
    if (!all.isObject() || all.isEmpty() || !all.valueStream().allMatch(JsonNode::isString)) {
      throw remote.unexpected(answer);
    }
    Map<String, String> files = new TreeMap<>();
    for (Map.Entry<String, JsonNode> file : all.properties()) {
      try {
        RuleFiles.checkName(file.getKey());
      } catch (IllegalArgumentException e) {
        throw new Refusal("The service sent the file \"" + file.getKey() + "\". " + e.getMessage());
      }
      files.put(file.getKey(), file.getValue().stringValue());
    }
    return new Version(number, RuleFiles.of(files));
  }

  /** The version that the answer names, if it is the answer that was hoped for. */
  private String number(Remote.Answer answer, int status) {
    List<RuleError> errors = errors(answer.body().path("errors"));
    if (answer.status() == 422 && !errors.isEmpty()) {
      throw new Refusal(errors.stream().map(describe).toList());
    }
    String version = answer.body().path("version").stringValue("");
    if (answer.status() != status || !version.matches(VERSION)) {
      throw remote.unexpected(answer);
    }
    return version;
  }

  private static List<RuleError> errors(JsonNode list) {
    return list.valueStream()
        .map(
            error ->
                new RuleError(
                    error.path("file").stringValue(""),
                    error.path("line").intValue(0),
                    error.path("message").stringValue("")))
        .toList();
  }
}
