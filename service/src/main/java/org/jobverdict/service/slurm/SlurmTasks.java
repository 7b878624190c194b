package org.jobverdict.service.slurm;

import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.scheduler.task.schedule.FixedDelay;
import java.time.Duration;
import java.util.function.BiConsumer;
import org.springframework.beans.factory.BeanRegistrar;
import org.springframework.beans.factory.BeanRegistry;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.env.Environment;

/** A task for each cluster and kind of question, so that one that hangs holds up no other. */
@Configuration(proxyBeanMethods = false)
@Import(SlurmTasks.Registrar.class)
class SlurmTasks {
  static final class Registrar implements BeanRegistrar {
    @Override
    public void register(BeanRegistry registry, Environment configuration) {
      SlurmSettings.of(configuration)
          .forEach((cluster, settings) -> new Of(registry, cluster).addAll(settings));
    }
  }

  private record Of(BeanRegistry registry, String cluster) {
    void addAll(SlurmSettings settings) {
      add("jobs", settings.interval(), (slurm, intake) -> slurm.get(cluster).poller().poll());
      add(
          "history",
          settings.slicePause(),
          (slurm, intake) -> slurm.get(cluster).poller().readSlice());
      add(
          "queue",
          settings.queueInterval(),
          (slurm, intake) -> slurm.get(cluster).poller().sweepQueue());
      add(
          "nodes",
          settings.nodeInterval(),
          (slurm, intake) ->
              intake.attempt(
                  cluster,
                  "slurm-nodes",
                  true,
                  () -> intake.snapshot(cluster, slurm.client(cluster).orElseThrow())));
      if (settings.samplesCpu()) {
        add(
            "cpu",
            settings.cpuInterval(),
            (slurm, intake) -> requireNonNull(slurm.get(cluster).sampler()).sampleAll());
      }
    }

    private void add(String kind, Duration pause, BiConsumer<SlurmClusters, Intake> work) {
      String name = "slurm-" + kind + ":" + cluster;
      registry.registerBean(
          name,
          new ParameterizedTypeReference<RecurringTask<Void>>() {},
          bean ->
              bean.supplier(
                  beans -> {
                    SlurmClusters slurm = beans.bean(SlurmClusters.class);
                    Intake intake = beans.bean(Intake.class);
                    return Tasks.recurring(name, FixedDelay.ofMillis(pause.toMillis()))
                        .execute((task, context) -> work.accept(slurm, intake));
                  }));
    }
  }
}
