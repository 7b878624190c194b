package org.jobverdict.facts.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.ReadProblem;
import org.jobverdict.facts.text.UnreadableInputException;

/** What came of reading one input. */
record Reading(List<JobRecord> jobs, List<ReadProblem> problems, JobReader reader) {
  static final ReadOptions UTC = ReadOptions.in(ZoneOffset.UTC);

  static Reading of(String text) throws Exception {
    return of(text, UTC);
  }

  static Reading of(String text, ReadOptions options) throws Exception {
    return of(new ByteArrayInputStream(text.getBytes(UTF_8)), options);
  }

  static Reading of(InputStream in, ReadOptions options)
      throws IOException, UnreadableInputException {
    List<ReadProblem> problems = new ArrayList<>();
    JobReader reader = new JobReader(options, problems::add);
    reader.read("in", in);
    List<JobRecord> jobs = new ArrayList<>();
    for (int i = 0; i < reader.table().size(); i++) {
      jobs.addAll(reader.table().runs(i));
    }
    return new Reading(jobs, problems, reader);
  }

  static ReadOptions withColumns(String columns) {
    return new ReadOptions(null, ZoneOffset.UTC, List.of(columns.split(",")), null, null);
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  /** The jobs, of an input that gave no problem. */
  List<JobRecord> clean() {
    assertThat(problems).isEmpty();
    return jobs;
  }

  JobRecord only() {
    assertThat(clean()).hasSize(1);
    return jobs.get(0);
  }

  JobFacts facts() {
    return JobFacts.of(only());
  }

  List<String> ids() {
    return jobs.stream().map(JobRecord::id).toList();
  }

  List<String> messages() {
    return problems.stream().map(ReadProblem::toString).toList();
  }
}
