package org.jobverdict.service.openapi;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/**
 * What an OpenAPI document promises, as a term for each place in a request or an answer. A place is
 * such as "get /jobs answer 200 application/json.items[].id", however its schemas are named.
 *
 * <p>openapi-diff 2.1.7 will not do: in OpenAPI 3.1 it sees no changed type and nothing within an
 * array, and it lets a field or an enum value vanish from an answer.
 */
final class Contract {
  private final JsonNode document;
  private final Map<String, Term> terms = new TreeMap<>();

  /** No types, or no values, means any. */
  static final class Term {
    final String parent;
    final boolean input;
    final Set<String> types = new TreeSet<>();
    final Set<String> values = new TreeSet<>();
    final Set<String> fields = new TreeSet<>();
    String format = "";
    boolean required;

    Term(String parent, boolean input) {
      this.parent = parent;
      this.input = input;
    }
  }

  Contract(JsonNode document) {
    this.document = document;
    for (var path : document.path("paths").properties()) {
      path.getValue().forEachEntry((method, each) -> route(method + " " + path.getKey(), each));
    }
  }

  Map<String, Term> terms() {
    return terms;
  }

  /** A sentence for each way in which a client of this document may fail against the later one. */
  List<String> breaksIn(Contract later) {
    List<String> breaks = new ArrayList<>();
    terms.forEach(
        (place, before) -> {
          Term after = later.terms.get(place);
          if (after != null) {
            compare(place, before, after, breaks);
          } else if (before.parent.isEmpty() || later.terms.containsKey(before.parent)) {
            breaks.add(place + " is gone");
          }
        });
    later.terms.forEach(
        (place, after) -> {
          boolean wasRequired = terms.containsKey(place) && terms.get(place).required;
          if (after.input && after.required && !wasRequired && terms.containsKey(after.parent)) {
            breaks.add(place + " is now required");
          }
        });
    return breaks;
  }

  private static void compare(String place, Term before, Term after, List<String> breaks) {
    // The service may take more than it did, and answer less.
    Set<String> wide = before.input ? after.types : before.types;
    Set<String> narrow = before.input ? before.types : after.types;
    if (!wide.isEmpty() && (narrow.isEmpty() || !wide.containsAll(narrow))) {
      breaks.add("%s was %s and is %s".formatted(place, before.types, after.types));
    } else if (!before.format.equals(after.format)) {
      breaks.add(
          "%s had the format '%s' and has '%s'".formatted(place, before.format, after.format));
    }
    boolean lost = !after.values.containsAll(before.values);
    if (after.values.isEmpty() ? lost && !before.input : lost || newlyLimited(before)) {
      breaks.add("%s had the values %s and has %s".formatted(place, before.values, after.values));
    }
  }

  private static boolean newlyLimited(Term before) {
    return before.input && before.values.isEmpty();
  }

  private void route(String route, JsonNode operation) {
    term("", route, false);
    term(route, " operationId", false).values.add(operation.path("operationId").asString());
    for (JsonNode parameter : operation.path("parameters")) {
      String step = " " + parameter.get("in").asString() + " " + parameter.get("name").asString();
      term(route, step, true).required = parameter.path("required").asBoolean(false);
      schema(route, step, true, parameter.path("schema"));
    }
    JsonNode body = operation.path("requestBody");
    if (!body.isMissingNode()) {
      content(route, " body", true, body).required = body.path("required").asBoolean(false);
    }
    operation
        .path("responses")
        .forEachEntry((status, answer) -> content(route, " answer " + status, false, answer));
  }

  private Term content(String route, String step, boolean input, JsonNode holder) {
    resolved(holder)
        .path("content")
        .forEachEntry((type, each) -> schema(route + step, " " + type, input, each.path("schema")));
    return term(route, step, input);
  }

  private void schema(String parent, String step, boolean input, JsonNode given) {
    JsonNode schema = resolved(given);
    String place = parent + step;
    Term term = term(parent, step, input);
    for (JsonNode types : List.of(given.path("type"), schema.path("type"))) {
      (types.isString() ? List.of(types) : types).forEach(type -> term.types.add(type.asString()));
    }
    schema.path("enum").forEach(value -> term.values.add(value.asString()));
    term.format = schema.path("format").asString(term.format);
    for (String joint : List.of("allOf", "anyOf", "oneOf")) {
      schema.path(joint).forEach(part -> schema(parent, step, input, part));
    }
    term.fields.addAll(schema.path("properties").propertyNames());
    schema.path("properties").forEachEntry((name, each) -> schema(place, "." + name, input, each));
    schema
        .path("required")
        .forEach(name -> term(place, "." + name.asString(), input).required = true);
    if (schema.has("items")) {
      schema(place, "[]", input, schema.get("items"));
    }
    if (schema.has("additionalProperties")) {
      schema(place, ".*", input, schema.get("additionalProperties"));
    }
  }

  /** Fails on a reference to nothing. */
  private JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? document.requiredAt(node.get("$ref").asString().substring(1)) : node;
  }

  private Term term(String parent, String step, boolean input) {
    return terms.computeIfAbsent(parent + step, place -> new Term(parent, input));
  }
}
