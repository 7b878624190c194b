package org.jobverdict.facts.node.read;

import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jobverdict.facts.json.Allowance;
import org.jobverdict.facts.json.Json;
import org.jobverdict.facts.json.SlurmValues;
import org.jobverdict.facts.node.NodeReport;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Nodes as JSON: one object for each from slurmrestd, scontrol and, in 22.05, sinfo; one for each
 * group of like nodes from later versions of sinfo.
 */
final class NodeJson {
  /** Most of the text is of no use, and skipping it is several times quicker than keeping it. */
  private static final Set<String> KEYS =
      Set.of(
          "name",
          "state",
          "state_flags",
          "partitions",
          "reason",
          "reason_changed_at",
          "cpus",
          "alloc_cpus",
          "gres",
          "real_memory",
          "cpu_load",
          "node",
          "nodes",
          "partition",
          "memory",
          "cluster");

  /** Slurm gives the load average in hundredths. */
  private static final double LOAD_SCALE = 100;

  private final Findings findings;
  private final long linesAbove;
  private final Allowance input;

  /** The output stands at the first line of the document. */
  NodeJson(Findings findings, Output output) {
    this.findings = findings;
    linesAbove = output.line() - 1;
    input = new Allowance(output.rest(), "one node or group");
  }

  Snapshot read() throws UnreadableInputException {
    try (JsonParser json = Json.MAPPER.createParser(input)) {
      String source =
          json.nextToken() == JsonToken.START_ARRAY ? list(json, false) : document(json);
      if (anotherFollows(json)) {
        throw new UnreadableInputException("holds several JSON documents; send one at a time.");
      }
      return findings.whole(source, null);
    } catch (JacksonException e) {
      throw new UnreadableInputException("cannot be read: " + Json.complaint(e) + ".");
    }
  }

  private String document(JsonParser json) throws UnreadableInputException {
    String source = null;
    boolean failed = false;
    while (json.nextToken() == JsonToken.PROPERTY_NAME) {
      String key = json.currentName();
      boolean array = json.nextToken() == JsonToken.START_ARRAY;
      if (array && (key.equals("nodes") || key.equals("sinfo"))) {
        source = list(json, key.equals("sinfo"));
      } else if (array && key.equals("errors")) {
        long line = line(json);
        JsonNode errors = json.readValueAsTree();
        for (JsonNode error : errors) {
          failed = true;
          findings.problem(line, "Slurm answered " + BadRecordException.quote(complaint(error)));
        }
      } else {
        json.skipChildren();
      }
    }
    if (source == null && !failed) {
      throw NodeReader.notNodes("is JSON without a list \"nodes\" or \"sinfo\"");
    }
    return source == null ? "" : source;
  }

  private static String complaint(JsonNode error) {
    String description = SlurmValues.text(error.path("description"));
    return description == null ? text(error.path("error")) : description;
  }

  /** What is not JSON, such as a prompt, may follow. */
  private static boolean anotherFollows(JsonParser json) {
    try {
      return json.nextToken() == JsonToken.START_OBJECT;
    } catch (JacksonException e) {
      return false;
    }
  }

  private String list(JsonParser json, boolean groups) throws UnreadableInputException {
    while (json.nextToken() != JsonToken.END_ARRAY) {
      long line = line(json);
      input.renew();
      JsonNode item = wantedPart(json);
      try {
        if (groups) {
          addGroup(item, line);
        } else {
          addNode(item, line);
        }
      } catch (BadRecordException e) {
        findings.problem(line, e.getMessage());
      }
    }
    return groups ? "sinfo --json" : "nodes as JSON";
  }

  private long line(JsonParser json) {
    return linesAbove + json.currentTokenLocation().getLineNr();
  }

  private static JsonNode wantedPart(JsonParser json) {
    ObjectNode item = Json.MAPPER.createObjectNode();
    if (json.currentToken() != JsonToken.START_OBJECT) {
      json.skipChildren();
      return item;
    }
    while (json.nextToken() == JsonToken.PROPERTY_NAME) {
      String key = json.currentName();
      JsonToken value = json.nextToken();
      if (!KEYS.contains(key) || value == JsonToken.VALUE_NULL) {
        json.skipChildren();
      } else if (value == JsonToken.VALUE_STRING) {
        item.put(key, json.getString());
      } else {
        item.set(key, json.<JsonNode>readValueAsTree());
      }
    }
    return item;
  }

  private void addNode(JsonNode node, long line) throws UnreadableInputException {
    String name = text(node.path("name"));
    if (name.isEmpty() || !node.has("state")) {
      throw new BadRecordException("a node needs \"name\" and \"state\"");
    }
    String flags = joined(node.path("state_flags"), "+");
    String state = joined(node.path("state"), "+") + (flags.isEmpty() ? "" : "+" + flags);
    findings.add(
        findings.hosts(name, line),
        new NodeReport(
            name,
            NodeValues.partitions(joined(node.path("partitions"), ",")),
            findings.states.parse(state, text(node.path("reason"))),
            SlurmValues.time(node.path("reason_changed_at")),
            count(node.path("cpus")),
            count(node.path("alloc_cpus")),
            node.has("gres") ? NodeValues.gpus(text(node.path("gres"))) : null,
            NodeValues.bytes(count(node.path("real_memory"))),
            load(node.path("cpu_load"))),
        line);
  }

  private void addGroup(JsonNode group, long line) throws UnreadableInputException {
    findings.cluster(text(group.path("cluster")));
    JsonNode names = group.path("nodes").path("nodes");
    if (names.isMissingNode()) {
      throw new BadRecordException("a group of nodes needs \"nodes\"");
    }
    String list = joined(names, ",");
    if (list.isEmpty()) {
      return;
    }
    List<String> hosts = findings.hosts(list, line);
    JsonNode cpus = group.path("cpus");
    JsonNode gres = group.path("gres").path("total");
    findings.add(
        hosts,
        new NodeReport(
            list,
            NodeValues.partitions(text(group.path("partition").path("name"))),
            findings.states.parse(
                joined(group.path("node").path("state"), "+"),
                text(group.path("reason").path("description"))),
            SlurmValues.time(group.path("reason").path("time")),
            count(common(cpus)),
            hosts.size() == 1 ? count(cpus.path("allocated")) : null,
            gres.isString() ? NodeValues.gpus(text(gres)) : null,
            NodeValues.bytes(count(common(group.path("memory")))),
            load(common(cpus.path("load")))),
        line);
  }

  /** The figure of a group's nodes if they all have the same, or else a missing one. */
  private static JsonNode common(JsonNode range) {
    return range.path(range.path("minimum").equals(range.path("maximum")) ? "minimum" : "");
  }

  private static String joined(JsonNode words, String separator) {
    StringJoiner text = new StringJoiner(separator);
    for (JsonNode word : words.isArray() ? words : List.of(words)) {
      text.add(text(word));
    }
    return text.toString();
  }

  private static String text(JsonNode value) {
    return value.isString() ? value.asString().strip() : "";
  }

  private static @Nullable Integer count(JsonNode value) {
    double count = SlurmValues.number(value);
    return count <= Numbers.MAX_COUNT ? Integer.valueOf((int) count) : null;
  }

  private static @Nullable Double load(JsonNode value) {
    double load = SlurmValues.number(value);
    return Double.isNaN(load) ? null : load / LOAD_SCALE;
  }
}
