package org.jobverdict.facts.json;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Step;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.ClusterMix;
import org.jobverdict.facts.text.Line;
import org.jobverdict.facts.text.Lines;
import org.jobverdict.facts.text.Problems;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.Times;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Finds the jobs in one JSON input, Slurm's or our own: in a list, under "jobs", or one after
 * another. It holds one job at a time, and that job's steps only in folded form.
 */
public final class JsonReader {
  /** Other JSON files, such as a package.json, are refused after this many objects. */
  private static final int MAX_STRANGERS = 100;

  /** They are held until the job's id is known. Slurm's own limit is 40,000 by default. */
  private static final int MAX_STEPS = 200_000;

  private final ReadOptions options;
  private final JobTable table;
  private final Problems problems;
  private final Times times;
  private final ClusterMix clusters;
  private final List<Complaint> heldBack = new ArrayList<>();
  private boolean recognised;
  private long linesBefore;
  private Runnable valueStarts = () -> {};

  public JsonReader(ReadOptions options, Times times, JobTable table, Problems problems) {
    this.options = options;
    this.times = times;
    this.table = table;
    this.problems = problems;
    this.clusters = new ClusterMix(options, problems);
  }

  /** JSON Lines, where a broken line costs that line alone. */
  public void readLines(InputStream in) throws IOException, UnreadableInputException {
    Lines lines = new Lines(in);
    for (Line line = lines.next(); line != null; line = lines.next()) {
      linesBefore = line.number() - 1;
      String text = line.text().strip();
      if (line.tooLong()) {
        complain(line.number(), Lines.TOO_LONG);
      } else if (Allowance.tooManyValues(text)) {
        complain(line.number(), "the line has " + Allowance.TOO_MANY_VALUES);
      } else if (!text.isEmpty()
          && !text.startsWith("#")
          && (text.startsWith("{") || !line.terminalNoise())) {
        try (JsonParser parser = Json.MAPPER.createParser(text)) {
          values(parser);
        } catch (JacksonException e) {
          complain(line.number(), Json.complaint(e));
        }
      }
    }
    requireRecognised();
  }

  /** Whole documents, laid out in any way. After broken syntax the rest cannot be found. */
  public void readDocuments(InputStream in, long skippedLines)
      throws IOException, UnreadableInputException {
    linesBefore = skippedLines;
    Allowance allowance = new Allowance(in, "one job or step");
    valueStarts = allowance::renew;
    try (JsonParser parser = Json.MAPPER.createParser(allowance)) {
      try {
        values(parser);
      } catch (JacksonException e) {
        Allowance.rethrowFailureOfInput(e);
        long line = linesBefore + parser.currentLocation().getLineNr();
        complain(line, Json.complaint(e) + "; nothing after this was read");
      }
    }
    requireRecognised();
  }

  private void values(JsonParser parser) throws UnreadableInputException {
    while (parser.nextToken() != null) {
      if (parser.currentToken() == JsonToken.START_ARRAY) {
        jobs(parser, true);
      } else {
        object(parser, true);
      }
    }
  }

  private void jobs(JsonParser parser, boolean outermost) throws UnreadableInputException {
    boolean empty = true;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      empty = false;
      object(parser, outermost);
    }
    if (empty) {
      recognise();
    }
  }

  /** A job or, at the top, a document that holds jobs. */
  private void object(JsonParser parser, boolean mayHoldJobs) throws UnreadableInputException {
    long line = linesBefore + parser.currentTokenLocation().getLineNr();
    valueStarts.run();
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      parser.skipChildren();
      complain(line, "expected a job as a JSON object");
      return;
    }
    ObjectNode object = Json.MAPPER.createObjectNode();
    List<Step> steps = new ArrayList<>();
    String fault = null;
    boolean document = false;
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      boolean list = parser.nextToken() == JsonToken.START_ARRAY;
      if (list && mayHoldJobs && key.equals("jobs")) {
        document = true;
        jobs(parser, false);
      } else if (list && key.equals("steps")) {
        object.putArray(key);
        fault = steps(parser, steps);
      } else if (object.replace(key, parser.readValueAsTree()) != null) {
        fault = BadRecordException.quote(key) + " is given twice";
      }
    }
    if (document || object.has("errors")) {
      slurmErrors(object.path("errors"), line);
    } else if (fault != null) {
      complain(line, fault);
    } else {
      job(object, steps, line);
    }
  }

  private @Nullable String steps(JsonParser parser, List<Step> steps) {
    String fault = null;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      valueStarts.run();
      if (steps.size() == MAX_STEPS) {
        parser.skipChildren();
        fault = "the job has more than the limit of 200,000 steps";
        continue;
      }
      try {
        steps.add(SlurmJob.step(parser.readValueAsTree()));
      } catch (BadRecordException e) {
        fault = e.getMessage();
      }
    }
    return fault;
  }

  private void job(JsonNode object, List<Step> steps, long line) throws UnreadableInputException {
    if (SlurmJob.is(object) && !object.has("time")) {
      throw new UnreadableInputException(
          "is the scheduler's list of jobs, which has no usage; expected accounting, from sacct --json or /slurmdb/.");
    }
    clusters.note(line, object.path("cluster").stringValue(null));
    try {
      if (SlurmJob.is(object)) {
        recognise();
        slurmJob(object, steps, line);
        return;
      }
      if (JobJson.resembles(object)) {
        recognise();
      }
      table.add(JobJson.read(object, options, times));
      recognise();
    } catch (BadRecordException e) {
      complain(line, e.getMessage());
    }
  }

  private void slurmJob(JsonNode object, List<Step> steps, long line) {
    JobRecord.Builder job = SlurmJob.job(object, options);
    try {
      JobstatsSummary.apply(SlurmJob.adminComment(object), job);
    } catch (BadRecordException e) {
      problems.error(line, e.getMessage());
    }
    table.add(job.build());
    steps.forEach(step -> table.add(job.cluster, job.id, step));
  }

  private void slurmErrors(JsonNode errors, long line) throws UnreadableInputException {
    for (JsonNode error : errors) {
      String words = error.path("description").asString("");
      complain(
          line,
          "Slurm reported "
              + BadRecordException.quote(
                  words.isEmpty() ? error.path("error").asString("") : words));
    }
  }

  /** Complaints wait until the input has shown itself to be about jobs at all. */
  private void complain(long line, String message) throws UnreadableInputException {
    if (recognised) {
      problems.error(line, message);
      return;
    }
    heldBack.add(new Complaint(line, message));
    if (heldBack.size() >= MAX_STRANGERS) {
      requireRecognised();
    }
  }

  private void recognise() {
    recognised = true;
    heldBack.forEach(complaint -> problems.error(complaint.line(), complaint.message()));
    heldBack.clear();
  }

  private void requireRecognised() throws UnreadableInputException {
    if (!recognised) {
      String first =
          heldBack.isEmpty()
              ? ""
              : " (line "
                  + heldBack.get(0).line()
                  + ": "
                  + heldBack.get(0).message().replaceFirst("\\.( Did you mean.*)?$", "")
                  + ")";
      throw UnreadableInputException.found("holds no job that can be read" + first);
    }
  }

  private record Complaint(long line, String message) {}
}
