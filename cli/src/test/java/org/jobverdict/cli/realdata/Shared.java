package org.jobverdict.cli.realdata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.cli.Main;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The folder of real clusters' dumps beside the checkout, which is read in place. */
final class Shared {
  static final JsonMapper JSON = new JsonMapper();

  private static final Map<String, List<JsonNode>> JUDGED = new HashMap<>();
  private static final Map<String, String> COLUMNS =
      Map.of(
          "peregrine.txt",
          "JobID,JobName,User,Partition,NodeList,NNodes,NCPUS,NTasks,State,Submit,Start,End,Timelimit,"
              + "Elapsed,TotalCPU,UserCPU,SystemCPU,ReqMem,MaxRSS,TRESUsageInTot,TRESUsageOutTot,"
              + "MaxDiskWrite,MaxDiskRead,MaxRSSNode,MaxDiskWriteNode,MaxDiskReadNode,Comment",
          "fox.txt",
          "JobID,JobIDRaw,User,Account,State,Start,End,AveCPU,AveDiskRead,AveDiskWrite,AveRSS,AveVMSize,"
              + "ElapsedRaw,ExitCode,Layout,MaxRSS,MaxVMSize,MinCPU,ReqCPUS,ReqMem,ReqNodes,Reservation,"
              + "Submit,Suspended,SystemCPU,TimelimitRaw,UserCPU,NodeList,Partition,AllocTRES,Priority,JobName",
          "xdmod-pozidriv.txt",
          "JobID,JobIDRaw,Cluster,Partition,QOS,Account,Group,GID,User,UID,Submit,Eligible,Start,End,"
              + "Elapsed,ExitCode,State,NNodes,NCPUS,ReqCPUS,ReqMem,ReqTRES,AllocTRES,Timelimit,NodeList,JobName");

  private Shared() {}

  /** Skips the test without the folder, except in CI, where that is a failure. */
  static Path path(String name) {
    Path path = Path.of("..", "..", "shared", name);
    if ("true".equals(System.getenv("CI"))) {
      assertThat(path).exists();
    }
    assumeTrue(Files.exists(path), () -> "../shared/" + name + " is not there");
    return path;
  }

  /** The verdicts of {@code evaluate}, which must find no fault in the file. */
  static List<JsonNode> verdicts(String name) {
    return JUDGED.computeIfAbsent(name, Shared::evaluate);
  }

  /** The verdict of the latest run with that id. */
  static JsonNode verdict(String name, String id) {
    List<JsonNode> runs =
        verdicts(name).stream().filter(job -> job.get("id").asString().equals(id)).toList();
    assertThat(runs).as("job %s in %s", id, name).isNotEmpty();
    return runs.get(runs.size() - 1);
  }

  /** Null expects an unknown figure. */
  static void assertFigure(JsonNode verdict, String usage, Double expected, double tolerance) {
    JsonNode figure = verdict.required("usage").required(usage);
    String what = usage + " of " + verdict.get("id");
    if (expected == null) {
      assertThat(figure.isNull()).as("%s is unknown, not %s", what, figure).isTrue();
    } else {
      assertThat(figure.isNumber()).as("%s is known", what).isTrue();
      assertThat(figure.doubleValue()).as(what).isCloseTo(expected, within(tolerance));
    }
  }

  private static List<JsonNode> evaluate(String name) {
    Path file = path(name);
    List<String> args =
        new ArrayList<>(List.of("evaluate", file.toString(), "--format=json", "--timezone=UTC"));
    String columns = COLUMNS.get(file.getFileName().toString());
    if (columns != null) {
      args.add("--columns=" + columns);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(args.toArray(String[]::new), InputStream.nullInputStream(), out, err);
    assertThat(status).as(err.toString(UTF_8)).isZero();
    return out.toString(UTF_8).lines().map(JSON::readTree).toList();
  }
}
