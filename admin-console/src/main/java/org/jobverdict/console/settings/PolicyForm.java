package org.jobverdict.console.settings;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;

/** A policy's terms as the fields of a form. The API checks them. */
public record PolicyForm(MultiValueMap<String, String> fields) {
  private static final List<String> TIMES = List.of("minimumRunTime", "window", "grace");
  private static final List<String> EXEMPT = List.of("users", "accounts", "qos", "reservations");
  private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");

  static PolicyForm blank() {
    MultiValueMap<String, String> fields = new LinkedMultiValueMap<>();
    TIMES.forEach(name -> fields.set(name, "1h"));
    fields.setAll(Map.of("ownerMayKeep", "true", "enabled", "true"));
    return new PolicyForm(fields);
  }

  static PolicyForm of(Policy policy) {
    MultiValueMap<String, String> fields = new LinkedMultiValueMap<>();
    fields.set("title", policy.title());
    fields.addAll("conclusions", policy.conclusions());
    fields.set("clusters", String.join(", ", policy.clusters()));
    fields.set("partitions", String.join(", ", policy.partitions()));
    fields.set("minimumRunTime", typed(policy.minimumRunTime()));
    fields.set("window", typed(policy.window()));
    fields.set("grace", typed(policy.grace()));
    policy.exempt().forEach((kind, names) -> fields.set(kind, String.join(", ", names)));
    fields.set("twice", String.valueOf(policy.warnings() == 2));
    fields.set("cancel", String.valueOf(policy.cancel()));
    fields.set("ownerMayKeep", String.valueOf(policy.ownerMayKeep()));
    fields.set("enabled", String.valueOf(policy.enabled()));
    fields.set("version", String.valueOf(policy.version()));
    return new PolicyForm(fields);
  }

  public String text(String name) {
    return Objects.requireNonNullElse(fields.getFirst(name), "").strip();
  }

  public boolean ticked(String name) {
    return text(name).equals("true");
  }

  public List<String> conclusions() {
    return fields.getOrDefault("conclusions", List.of());
  }

  Map<String, Object> body() {
    Map<String, Object> body = new HashMap<>();
    for (String name : List.of("id", "title")) {
      if (!text(name).isEmpty()) {
        body.put(name, text(name));
      }
    }
    TIMES.forEach(name -> body.put(name, text(name)));
    List.of("clusters", "partitions").forEach(name -> body.put(name, names(name)));
    List.of("cancel", "ownerMayKeep", "enabled").forEach(name -> body.put(name, ticked(name)));
    body.put("conclusions", conclusions());
    body.put("exempt", EXEMPT.stream().collect(Collectors.toMap(kind -> kind, this::names)));
    body.put("warnings", ticked("twice") ? 2 : 1);
    if (fields.containsKey("version")) {
      body.put("version", whole(text("version")));
    }
    return body;
  }

  /** Whether it says what the policy does, in whatever order its problems are listed. */
  boolean shows(Policy policy) {
    return unordered().equals(of(policy).unordered());
  }

  private Map<String, Object> unordered() {
    Map<String, Object> terms = body();
    terms.put("conclusions", new HashSet<>(conclusions()));
    return terms;
  }

  /** Any other text stays as it is, for the API to refuse. */
  static Object whole(String text) {
    return text.matches("[0-9]{1,9}") ? Integer.valueOf(text) : text;
  }

  private List<String> names(String field) {
    return SEPARATOR.splitAsStream(text(field)).filter(name -> !name.isEmpty()).toList();
  }

  private static String typed(Duration time) {
    long seconds = time.toSeconds();
    return seconds % 3600 == 0
        ? seconds / 3600 + "h"
        : seconds % 60 == 0 ? seconds / 60 + "m" : seconds + "s";
  }
}
