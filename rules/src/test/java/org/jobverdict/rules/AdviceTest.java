package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import org.jobverdict.rules.advice.Placeholder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {cpuPercent} | metrics: {cpu: 12.4} | 12 %
          {cpuPercent} | metrics: {cpu: 0.31} | 0.3 %
          {cpuPercent} | metrics: {cpu: 0.01} | under 0.1 %
          {gpuPercent} | metrics: {gpu: {max: 12.1}} | at most 13 %
          {gpuPercent} | metrics: {gpu: {max: 0}} | 0 %
          {peakMemory} of {memory} | peakMemoryBytes: 5325M, memoryBytes: 16G | 5.2 GiB of 16 GiB
          {memoryPercent} | peakMemoryBytes: 1G, memoryBytes: 4G | 25 %
          {elapsed} of {timeLimit} | elapsedSeconds: 7530, timeLimitSeconds: 172800 | 2 h 5 min of 2 d
          {ioRate} | metrics: {io-read: 3, io-write: 1.1} | 4.1 MB/s
          {ioRate} | metrics: {io-read: 0.9} | ''
          {cores}, {gpus}, {nodes} | cores: 1, gpus: 2, nodeCount: 1 | 1 core, 2 GPUs, 1 node
          {busyCores} | cores: 8, metrics: {cpu: 16} | 1.3 cores
          {coresPerGpu} | cores: 8, gpus: 0 | ''
          {exitCode} | exitCode: 0 | ''
          {suggestedMemory} | peakMemoryBytes: 5G | 6G
          {suggestedMemory} | nodeCount: 2, peakMemoryBytes: 5G | ''
          {suggestedMemory} | nodeCount: 2, metrics: {memory: {max: 9e9, avgMax: 3e9}} | 4G
          {moreMemory} | nodeCount: 4, memoryBytes: 16G | 8G
          {suggestedTime} | elapsedSeconds: 61 | 0-00:10:00
          {suggestedTime} | elapsedSeconds: 3700 | 0-02:00:00
          {moreTime} | timeLimitSeconds: 86400 | 1-12:00:00
          {suggestedCores} | cores: 16, metrics: {cpu: 25} | 5
          {suggestedCores} | cores: 16, metrics: {cpu: 85} | ''
          {suggestedCpusPerTask} | cores: 16, tasks: 2, metrics: {cpu: 25} | 3
          {suggestedCpusPerTask} | cores: 16, tasks: 16, metrics: {cpu: 25} | ''
          {suggestedCpusPerTask} | cores: 16, nodeCount: 2, metrics: {cpu: 25} | ''
          A. It had {gpus}! B {cores}? | cores: 2 | A. B 2 cores?
          Use ${OMP_NUM_THREADS}. | cores: 2 | Use ${OMP_NUM_THREADS}.
          {name} | name: "{cores} $1", cores: 2 | {cores} $1
          """)
  void figuresAreFilledIn(String template, String job, String expected) {
    assertThat(advice(template, job)).isEqualTo(expected);
  }

  @Test
  void linesStayLinesAndLoseTheirIndent() {
    assertThat(advice("Try:\n   --gpus={gpus}\n   --cpus={cores}. Good.", "cores: 2"))
        .isEqualTo("Try:\n--cpus=2 cores. Good.");
  }

  @Test
  void aJobOfWhichNothingIsKnownGetsNoInventedFigure() {
    String all = "{" + String.join("}. {", Placeholder.words()) + "}.";

    assertThat(advice(all, "state: null, elapsedSeconds: null")).isEqualTo("1.");
  }

  private static String advice(String template, String job) {
    return Fixtures.compile(Fixtures.problem("p", "@advice(\"" + template + "\")", ""))
        .judge(Fixtures.job(job))
        .conclusion()
        .advice();
  }
}
