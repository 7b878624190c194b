package org.jobverdict.cli.explain;

import static org.jobverdict.cli.terminal.Figures.count;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jobverdict.cli.terminal.Figures;
import org.jobverdict.cli.terminal.Page;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.verdict.Explanation;

/** What a job used of what it had, and what was not measured. */
final class UseSection {
  private static final int BAR_CELLS = 20;

  private final Explanation explanation;
  private final JobFacts facts;
  private final JobRecord job;
  private final Page page;

  UseSection(Explanation explanation, Page page) {
    this.explanation = explanation;
    this.facts = explanation.verdict().facts();
    this.job = facts.record();
    this.page = page;
  }

  static String lead(String label) {
    return String.format(Locale.ROOT, "  %-12s", label);
  }

  void write() {
    if (!job.neverStarted()) {
      page.heading("Use");
      share("CPU", MetricNames.CPU, job.cores() == null ? "its cores" : count(job.cores(), "core"));
      memory();
      gpus();
      time();
      energy("Energy", MetricNames.ENERGY);
      energy("GPU energy", MetricNames.GPU_ENERGY);
      SeriesSection.write(job, page);
    }
    if (!explanation.verdict().missing().isEmpty()) {
      page.heading("Not judged");
      explanation.whyNotJudged().forEach(sentence -> page.paragraph("  - ", sentence));
    }
  }

  private void memory() {
    Metric used = facts.shown(MetricNames.MEMORY);
    Long allocated = job.memoryBytes();
    if (used != null && facts.shown(MetricNames.MEMORY_SHARE) == null) {
      page.paragraph(lead("Memory"), amount(used));
    } else {
      String size = allocated == null ? "its memory" : Figures.bytes((double) allocated);
      boolean measured = facts.shown(MetricNames.MEMORY_SHARE) != null;
      share("Memory", MetricNames.MEMORY_SHARE, size + (measured ? " at its peak" : ""));
    }
  }

  private void gpus() {
    if (!facts.needsGpuMetric()) {
      return;
    }
    String model = job.gpuModel() == null ? "" : " (" + job.gpuModel() + ")";
    share(
        "GPU", MetricNames.GPU, job.gpus() == null ? "any GPUs" : count(job.gpus(), "GPU") + model);
    Metric bytes = facts.shown(MetricNames.GPU_MEMORY_BYTES);
    if (facts.shown(MetricNames.GPU_MEMORY) != null) {
      share("GPU memory", MetricNames.GPU_MEMORY, "their memory");
    } else if (bytes != null) {
      page.paragraph(lead("GPU memory"), amount(bytes) + "; their size is not known");
    }
  }

  private void time() {
    if (job.elapsedSeconds() == null) {
      return;
    }
    String elapsed = Figures.duration(job.elapsedSeconds());
    Long limit = job.timeLimitSeconds();
    if (limit == null || limit <= 0) {
      page.paragraph(lead("Time"), elapsed);
    } else {
      String bar = bar(100.0 * job.elapsedSeconds() / limit);
      page.paragraph(lead("Time") + bar, elapsed + " of a limit of " + Figures.duration(limit));
    }
  }

  private void energy(String label, String name) {
    Metric kwh = facts.metric(name);
    if (kwh != null) {
      BigDecimal figure = BigDecimal.valueOf(kwh.avg()).round(new MathContext(3));
      page.paragraph(lead(label), figure.stripTrailingZeros().toPlainString() + " kWh");
    }
  }

  private void share(String label, String name, String allocation) {
    Metric metric = facts.shown(name);
    if (metric == null) {
      page.paragraph(
          lead(label),
          allocation.startsWith("its ")
              ? "not measured"
              : "use of " + allocation + " was not measured");
      return;
    }
    String doubt = facts.metric(name) == null ? ", but this covers only a part of the job" : "";
    page.paragraph(
        lead(label) + bar(metric.avg()),
        bound(metric) + Figures.percent(metric.avg()) + " of " + allocation + doubt);
  }

  /** Of memory whose share is not known. */
  private static String amount(Metric used) {
    return Double.isNaN(used.max())
        ? Figures.bytes(used.avg()) + " on average"
        : Figures.bytes(used.max()) + " at its peak";
  }

  private static String bound(Metric metric) {
    return metric.atMost() && metric.avg() > 0 ? "at most " : "";
  }

  private static String bar(double percent) {
    int filled = (int) Math.round(Math.max(0, Math.min(100, percent)) * BAR_CELLS / 100);
    return "[" + "#".repeat(filled) + ".".repeat(BAR_CELLS - filled) + "]  ";
  }
}
