package org.jobverdict.service.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.helper.RecurringTask;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Mono;

/** How tasks pass between instances, in tables of the test's own. */
class WorkersTest {
  @Test
  void aChoreThatAnotherInstanceHasTakenOverStops() {
    TestService service = TestService.shared();
    DatabaseClient database = service.bean(DatabaseClient.class);
    database.sql("create table endless (like scheduled_tasks including all)").then().block();
    AtomicInteger steps = new AtomicInteger();
    RecurringTask<Void> chore =
        Chores.whileThereIsWork(
            "endless",
            () -> Mono.delay(Duration.ofMillis(20)).map(tick -> steps.incrementAndGet() > 0));
    DataSource connections = service.bean(DataSource.class);
    Workers workers =
        new Workers(
            Instance.create(),
            connections,
            "endless",
            2,
            Scheduler.create(connections).startTasks(chore));
    workers.start();
    try {
      await().atMost(Duration.ofSeconds(30)).until(() -> steps.get() > 0);

      String takeOver =
          "update endless set picked_by = 'other', version = version + 2, last_heartbeat = now() + '1 h'";
      database.sql(takeOver).then().block();

      await()
          .atMost(Duration.ofSeconds(30))
          .during(Duration.ofSeconds(1))
          .until(() -> steps.getAndSet(0) == 0);
    } finally {
      workers.stop();
      database.sql("drop table endless").then().block();
    }
  }

  @Test
  void aRunWhoseEndWasNotRecordedIsHandedBackAtShutdown() {
    TestService service = TestService.shared();
    DatabaseClient database = service.bean(DatabaseClient.class);
    DataSource connections = service.bean(DataSource.class);
    database.sql("create table kept (like scheduled_tasks including all)").then().block();
    Instance instance = Instance.create();
    Workers workers = new Workers(instance, connections, "kept", 2, Scheduler.create(connections));
    workers.start();
    String picked =
        """
        insert into kept (task_name, task_instance, execution_time, picked, picked_by, last_heartbeat, version)
        values ('mine', '', now() + '1 h', true, :name, now() + '1 h', 1), ('theirs', '', now(), true, 'other', now() + '1 h', 1)
        """;
    database.sql(picked).bind("name", instance.name()).then().block();

    workers.stop();

    assertThat(
            database
                .sql("select task_name from kept where picked")
                .mapValue(String.class)
                .all()
                .toIterable())
        .containsExactly("theirs");
    database.sql("drop table kept").then().block();
  }
}
