package org.jobverdict.service.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.jobverdict.facts.read.JobReader;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.rules.verdict.VerdictCsv;
import org.jobverdict.rules.verdict.VerdictJson;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.jobverdict.service.rulesets.RuleSets;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ImportsTest {
  private static final String HEADER = "JobID|User|State|Submit|Start|Elapsed|NCPUS|TotalCPU\n";
  private static final String TIMES = "2026-05-04T09:00:00|2026-05-04T10:00:00";
  private static final String JOB = "1|u1|COMPLETED|" + TIMES + "|01:00:00|4|00:01.000\n";

  private final Api api = Api.admin(TestService.shared());

  @Test
  void storedAndPassingVerdictsEqualThoseOfTheEngineAlone() throws Exception {
    String dump = Files.readString(Path.of("../sample-data/demo.psv"));
    JobReader reader =
        new JobReader(
            new ReadOptions("same", ZoneOffset.UTC, List.of(), null, null), problem -> {});
    reader.read("demo", new ByteArrayInputStream(dump.getBytes(UTF_8)));
    RuleSet rules =
        RuleSet.compile(
            RuleFiles.builtIn(),
            TestService.shared().bean(RuleSets.class).active().block().version());
    List<Verdict> expected =
        IntStream.range(0, reader.table().size())
            .mapToObj(reader.table()::runs)
            .flatMap(List::stream)
            .map(rules::judge)
            .toList();
    List<String> json = expected.stream().map(VerdictJson::line).toList();

    assertThat(api.post("/evaluate?cluster=same", dump).is(200).lines()).isEqualTo(json);
    api.get("/clusters/same").problem(404);
    assertThat(api.store("same", dump).get("stored").asInt()).isEqualTo(expected.size());
    assertThat(api.verdicts("same")).containsExactlyInAnyOrderElementsOf(json);
    assertThat(api.get("/clusters/same/jobs", "Accept", "text/csv").response().body().split("\r\n"))
        .startsWith(VerdictCsv.header())
        .containsAll(expected.stream().map(VerdictCsv::line).toList());
  }

  @Test
  void orderRepeatsAndConcurrentClientsLeaveTheSameJobs() {
    List<String> files =
        new ArrayList<>(
            List.of(
                HEADER
                    + "1|u1|PENDING|2026-05-04T09:00:00|Unknown|00:00:00|4|\n7_[1-3]|u2|PENDING|2026-05-04T09:00:00|Unknown|00:00:00|1|\n",
                HEADER
                    + "1|u1|RUNNING|"
                    + TIMES
                    + "|00:10:00|4|00:00:00\n7_[2-3]|u2|PENDING|2026-05-04T09:00:00|Unknown|00:00:00|1|\n",
                HEADER + JOB + "7_1|u2|FAILED|" + TIMES + "|00:00:02|1|00:00.500\n",
                "JobID|Start|Account\n1|2026-05-04T10:00:00|physics\n",
                "{\"id\": \"1\", \"attributes\": {\"project\": \"p7\"}, \"name\": \"late name\"}",
                HEADER
                    + "1|u1|RUNNING|2026-05-04T11:00:00|2026-05-04T12:00:00|00:05:00|4|00:00:00\n"));
    files.forEach(file -> api.store("order", file));
    List<String> expected = api.verdicts("order");
    assertThat(expected)
        .map(line -> Api.JSON.readTree(line))
        .map(job -> job.get("id").asString() + " " + job.get("state").asString())
        .containsExactly("1 RUNNING", "1 COMPLETED", "7_1 FAILED", "7_[2-3] PENDING");
    assertThat(expected.get(1)).contains("\"account\":\"physics\"", "no-cpu-use");

    Random random = new Random(2);
    ExecutorService clients = Executors.newFixedThreadPool(4);
    for (int round = 0; round < 12; round++) {
      String cluster = "order" + round;
      List<String> sent = new ArrayList<>(files);
      sent.addAll(files.subList(0, 3));
      Collections.shuffle(sent, random);
      if (round % 2 == 0) {
        sent.forEach(file -> api.store(cluster, file));
      } else {
        sent.stream()
            .map(file -> CompletableFuture.runAsync(() -> api.store(cluster, file), clients))
            .toList()
            .forEach(CompletableFuture::join);
      }

      assertThat(api.verdicts(cluster))
          .map(line -> line.replace(cluster, "order"))
          .isEqualTo(expected);
    }
    clients.shutdown();
  }

  @Test
  void badLinesAreNamedAndTheRestStored() {
    JsonNode result =
        api.store("faults", HEADER + "2|u1|oops\n" + JOB.repeat(20) + JOB.replace("1|u1", "3|u\0"));

    assertThat(result.get("stored").asInt()).isEqualTo(1);
    assertThat(result.get("rejected").asInt()).isEqualTo(2);
    assertThat(result.at("/problems/0").toString())
        .isEqualTo("{\"line\":2,\"message\":\"expected 8 fields, but found 3\"}");
    assertThat(api.post("/evaluate", HEADER + "2|é\n" + JOB).header("Jobverdict-Problem"))
        .startsWith("line 2: ");
  }

  @Test
  void optionsAndGzipWork() throws Exception {
    byte[] body = gzip("5;4/5/2026 10:00;2\n");

    api.send(
            "POST",
            "/clusters/options/imports?columns=JobID,Start,NCPUS&delimiter=%3B&dateOrder=mdy&timezone=Asia/Tokyo",
            BodyPublishers.ofByteArray(body))
        .is(200);

    assertThat(api.get("/clusters/options/jobs/5").json().get("start").asString())
        .isEqualTo("2026-04-05T01:00:00Z");
  }

  @Test
  void theFirstImportSetsTheZone() {
    api.post("/clusters/zoned/imports?timezone=Europe/Berlin", HEADER + JOB).is(200);

    assertThat(api.post("/clusters/zoned/imports?timezone=UTC", HEADER + JOB).problem(409))
        .contains("Europe/Berlin");
    api.store("zoned", HEADER + JOB);
    assertThat(api.verdicts("zoned")).singleElement().asString().contains("2026-05-04T08:00:00Z");
    api.json("PUT", "/clusters/zoned", "{\"timezone\": \"UTC\"}").is(200);
    api.post("/clusters/zoned/imports?timezone=Etc/UTC", HEADER).is(200);
  }

  @Test
  void aWrongRequestNamesItsCauseAndCreatesNothing() {
    assertThat(api.post("/clusters/wrong/imports", "").problem(422))
        .startsWith("The body is empty");
    assertThat(api.post("/clusters/wrong/imports?timezone=Europe/Berln", JOB).problem(400))
        .contains("Europe/Berlin\"?");
    assertThat(api.post("/clusters/wrong/imports?timzone=UTC", JOB).problem(400))
        .contains("\"timezone\"?");
    assertThat(api.post("/clusters/a%20b/imports", JOB).problem(400))
        .contains("cannot name a cluster");
    assertThat(api.post("/evaluate", HEADER + "x\n").problem(422)).contains("line 2");
    api.get("/clusters/wrong").problem(404);
  }

  @Test
  void limitsGive413And429AndTheServiceLivesOn() throws Exception {
    try (TestService small =
        TestService.start(
            "jobverdict.imports.max-size=1MB",
            "jobverdict.imports.max-memory=2MB",
            "jobverdict.imports.max-concurrent=1")) {
      Api limited = Api.admin(small);
      String path = "/clusters/c/imports";
      byte[] large = (HEADER + JOB.repeat(15_000)).getBytes(UTF_8);
      String manyJobs =
          "JobID\n"
              + IntStream.range(0, 100_000).mapToObj(id -> id + "\n").collect(Collectors.joining());

      assertThat(limited.send("POST", path, BodyPublishers.ofByteArray(large)).problem(413))
          .contains("1048576 bytes");
      limited
          .send("POST", path, BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))
          .problem(413);
      limited
          .send("POST", path, BodyPublishers.ofByteArray(gzip(HEADER + "\n".repeat(5 << 20))))
          .problem(413);
      assertThat(limited.post(path, manyJobs).problem(413)).contains("fit in memory");
      URI address = URI.create(small.url());
      try (Socket stalled = new Socket(address.getHost(), address.getPort())) {
        stalled
            .getOutputStream()
            .write(
                ("POST /api/v1"
                        + path
                        + " HTTP/1.1\r\nHost: h\r\nAuthorization: Bearer "
                        + small.adminToken()
                        + "\r\nContent-Length: 9999\r\n\r\n"
                        + HEADER
                        + JOB)
                    .getBytes(UTF_8));
        Api.eventually(() -> small.bean(Uploads.class).freePlaces(), free -> free == 0);
        Api.Answer busy = limited.post(path, HEADER);
        busy.problem(429);
        assertThat(busy.header("Retry-After")).isNotEmpty();
      }

      Api.eventually(
          () -> limited.post(path, HEADER).response().statusCode(), status -> status == 200);
      limited.get("/clusters/c").problem(404);
    }
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
