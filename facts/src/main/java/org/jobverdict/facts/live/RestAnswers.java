package org.jobverdict.facts.live;

import static org.jobverdict.facts.json.SlurmValues.number;
import static org.jobverdict.facts.json.SlurmValues.text;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.json.Json;
import org.jobverdict.facts.json.SlurmValues;
import org.jobverdict.facts.text.BadRecordException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/**
 * Reads the controller's side of slurmrestd, from v0.0.38 to v0.0.45. Each method throws a {@link
 * BadRecordException} at an answer that is not the expected JSON.
 */
public final class RestAnswers {
  private RestAnswers() {}

  /** The words of each entry of "errors", which slurmrestd may fill whatever its HTTP status. */
  public static List<String> errors(byte[] answer) {
    List<String> errors = new ArrayList<>();
    each(
        answer,
        "errors",
        error ->
            errors.add(
                (error.path("error").asString("") + " " + error.path("description").asString(""))
                    .strip()));
    return errors;
  }

  /** From /slurm/…/jobs. */
  public static List<Queued> queue(byte[] answer) {
    List<Queued> queue = new ArrayList<>();
    require(answer, "jobs", job -> queue.add(Queued.of(id(job), state(job.path("job_state")))));
    return queue;
  }

  /** From /slurm/…/job/ID. */
  public static List<ControllerJob> controlled(byte[] answer) {
    List<ControllerJob> jobs = new ArrayList<>();
    require(
        answer,
        "jobs",
        job ->
            jobs.add(
                new ControllerJob(
                    // Waiting tasks have no task id, and must not pass for a plain job.
                    id(job) + (waitingTasks(job) ? "_[]" : ""),
                    whole(job.path("job_id")),
                    flaggedState(job.path("job_state")),
                    SlurmValues.time(job.path("submit_time")),
                    SlurmValues.time(job.path("start_time")),
                    (long) number(job.path("user_id")),
                    job.path("user_name").asString(""))));
    return jobs;
  }

  /** From DELETE /slurm/…/job/ID, which since Slurm 24.11 tells of them apart from its errors. */
  public static List<String> refusals(byte[] answer) {
    List<String> refusals = new ArrayList<>();
    each(
        answer,
        "status",
        status -> {
          if (number(status.at("/error/code")) > 0) {
            refusals.add(status.at("/error/message").asString(""));
          }
        });
    return refusals;
  }

  /** From /slurmdb/…/user/NAME; empty for a user whom accounting does not know. */
  public static String adminLevel(byte[] answer) {
    List<String> levels = new ArrayList<>();
    each(answer, "users", user -> levels.add(state(user.path("administrator_level"))));
    return levels.isEmpty() ? "" : levels.get(0);
  }

  /** By raw id, those of the wanted jobs that have nodes; from /slurm/…/jobs. */
  public static Map<String, Placement> placements(
      byte[] answer, Set<String> rawIds, Map<String, NodeSize> sizes) {
    Map<String, Placement> placements = new HashMap<>();
    require(
        answer,
        "jobs",
        job -> {
          String rawId = whole(job.path("job_id"));
          Instant submit = SlurmValues.time(job.path("submit_time"));
          List<Placement.Part> parts = rawIds.contains(rawId) ? parts(job, sizes) : List.of();
          if (submit != null && !parts.isEmpty()) {
            String command = Known.first(text(job.path("submit_line")), text(job.path("command")));
            boolean batch = job.path("batch_flag").asBoolean(true);
            placements.put(rawId, new Placement(submit, batch, command, parts));
          }
        });
    return placements;
  }

  /** By node, from /slurm/…/nodes. */
  public static Map<String, NodeSize> sizes(byte[] answer) {
    Map<String, NodeSize> sizes = new HashMap<>();
    require(
        answer,
        "nodes",
        node ->
            new NodeSize(
                    (int) number(node.path("cpus")),
                    (int) number(node.path("sockets")),
                    (int) number(node.path("cores")),
                    (int) number(node.path("threads")),
                    node.path("gres").asString(""))
                .addTo(sizes, node.path("name").asString("")));
    return sizes;
  }

  private static String id(JsonNode job) {
    if (number(job.path("array_job_id")) > 0) {
      boolean task = number(job.path("array_task_id")) >= 0;
      return whole(job.path("array_job_id")) + (task ? "_" + whole(job.path("array_task_id")) : "");
    }
    return number(job.path("het_job_id")) > 0
        ? whole(job.path("het_job_id")) + "+" + whole(job.path("het_job_offset"))
        : whole(job.path("job_id"));
  }

  private static String state(JsonNode state) {
    return (state.isArray() ? state.path(0) : state).asString("");
  }

  private static boolean waitingTasks(JsonNode job) {
    return number(job.path("array_job_id")) > 0 && Double.isNaN(number(job.path("array_task_id")));
  }

  /** From 23.11 a list of a state and its flags, where RUNNING and CONFIGURING is not running. */
  private static JobState flaggedState(JsonNode words) {
    JobState state = ControllerJob.state(state(words));
    return state != JobState.RUNNING
        ? state
        : words
            .valueStream()
            .skip(1)
            .flatMap(
                flag ->
                    Arrays.stream(JobState.values())
                        .filter(each -> each.name().equals(flag.asString(""))))
            .findFirst()
            .orElse(state);
  }

  private static List<Placement.Part> parts(JsonNode job, Map<String, NodeSize> sizes) {
    JsonNode resources = job.path("job_resources");
    boolean old = resources.has("allocated_nodes");
    List<Placement.Part> parts = new ArrayList<>();
    for (JsonNode node : resources.at(old ? "/allocated_nodes" : "/nodes/allocation")) {
      JsonNode sockets = node.path("sockets");
      parts.add(
          Placement.Part.of(
              node.path(old ? "nodename" : "name").asString(""),
              sizes,
              size -> old ? coresByKey(sockets, size) : coresInLists(sockets, size),
              (long) number(node.at(old ? "/memory_allocated" : "/memory/allocated")),
              job.path("gres_detail").path(parts.size()).asString("")));
    }
    return parts;
  }

  /** Up to v0.0.40, only the job's own cores are there, with their numbers as keys. */
  private static Set<Integer> coresByKey(JsonNode sockets, NodeSize size) {
    Set<Integer> cores = new HashSet<>();
    for (Map.Entry<String, JsonNode> socket : sockets.properties()) {
      for (String core : socket.getValue().path("cores").propertyNames()) {
        cores.add(index(socket.getKey()) * size.coresPerSocket() + index(core));
      }
    }
    return cores;
  }

  private static Set<Integer> coresInLists(JsonNode sockets, NodeSize size) {
    Set<Integer> cores = new HashSet<>();
    for (JsonNode socket : sockets) {
      for (JsonNode core : socket.path("cores")) {
        String status = state(core.path("status"));
        if (status.equals("ALLOCATED") || status.equals("IN_USE")) {
          cores.add(
              index(whole(socket.path("index"))) * size.coresPerSocket()
                  + index(whole(core.path("index"))));
        }
      }
    }
    return cores;
  }

  private static int index(String text) {
    if (!text.matches("\\d{1,4}")) {
      throw BadRecordException.about(text, "is not the number of a socket or core");
    }
    return Integer.parseInt(text);
  }

  private static String whole(JsonNode value) {
    return Long.toString((long) number(value));
  }

  private static void require(byte[] answer, String list, Consumer<JsonNode> item) {
    if (!each(answer, list, item)) {
      throw new BadRecordException("the answer has no list of " + list);
    }
  }

  /** One item at a time, since the whole as a tree would take many times its size. */
  private static boolean each(byte[] answer, String list, Consumer<JsonNode> item) {
    try (JsonParser parser = Json.MAPPER.createParser(answer)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new BadRecordException("the answer is not a JSON object");
      }
      boolean found = false;
      for (String key = parser.nextName(); key != null; key = parser.nextName()) {
        if (parser.nextToken() == JsonToken.START_ARRAY && key.equals(list)) {
          found = true;
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            item.accept(parser.readValueAsTree());
          }
        } else {
          parser.skipChildren();
        }
      }
      return found;
    } catch (JacksonException e) {
      throw new BadRecordException(Json.complaint(e));
    }
  }
}
