package org.jobverdict.service.hooks;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.database.Outages;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceStatuses;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/**
 * Stores the messages of one queue, on a thread of its own. A message is acknowledged after its
 * commit; whatever goes wrong before that ends the connection, and RabbitMQ sends it again.
 */
final class QueueConsumer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(QueueConsumer.class);
  private static final int PREFETCH = 16;
  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final long LAST_PAUSE_MILLIS = 15_000;
  private static final int CLOSING_MILLIS = 2000;
  private static final Duration STORING = Duration.ofMinutes(5);

  private final Broker broker;
  private final JobEvents events;
  private final SourceStatuses statuses;
  private final Thread thread;
  private final CountDownLatch closed = new CountDownLatch(1);
  private long pauseMillis = FIRST_PAUSE_MILLIS;

  QueueConsumer(Broker broker, JobEvents events, SourceStatuses statuses) {
    this.broker = broker;
    this.events = events;
    this.statuses = statuses;
    thread = new Thread(this::run, "rabbitmq-" + broker.cluster());
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  private void run() {
    try {
      do {
        attempt();
        pauseMillis = Math.min(LAST_PAUSE_MILLIS, 2 * pauseMillis);
      } while (!closed.await(pauseMillis, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void attempt() throws InterruptedException {
    try {
      Connection connection = broker.connect();
      try {
        consume(connection);
      } finally {
        connection.abort(CLOSING_MILLIS);
      }
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      Finding fault = broker.fault(e);
      failed(fault.detail() + " " + fault.fix());
    } catch (RuntimeException e) {
      LOG.warn("A message from {} could not be stored", broker.queue(), e);
      failed("A message could not be stored, and stays in the queue.");
    }
  }

  private void consume(Connection connection) throws IOException, InterruptedException {
    Channel channel = connection.createChannel();
    // A queue that the site has made, such as a quorum queue, is taken as it is.
    if (broker.find(connection) == null) {
      channel.queueDeclare(broker.queue(), true, false, false, null);
    }
    BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
    AtomicBoolean cancelled = new AtomicBoolean();
    channel.basicQos(PREFETCH);
    channel.basicConsume(
        broker.queue(), false, (tag, message) -> arrived.add(message), tag -> cancelled.set(true));
    succeeded();
    while (closed.getCount() > 0 && !cancelled.get()) {
      if (!channel.isOpen()) {
        throw channel.getCloseReason();
      }
      Delivery message = arrived.poll(FIRST_PAUSE_MILLIS, TimeUnit.MILLISECONDS);
      if (message != null) {
        handle(channel, message);
      }
      pauseMillis = FIRST_PAUSE_MILLIS;
    }
  }

  private void handle(Channel channel, Delivery message) throws IOException {
    long tag = message.getEnvelope().getDeliveryTag();
    try {
      events
          .take(broker.cluster(), message.getBody())
          .timeout(STORING)
          .retryWhen(Retry.max(2).filter(e -> !(e instanceof BadRecordException) && !passing(e)))
          .block();
    } catch (RuntimeException e) {
      if (passing(e) || closed.getCount() == 0) {
        throw e;
      }
      // It would fail for ever, and hold up all behind it.
      channel.basicReject(tag, false);
      if (e instanceof BadRecordException) {
        failed("A message was rejected: " + e.getMessage() + ".");
      } else {
        LOG.error("A message from {} was rejected", broker.queue(), e);
        failed("A message could not be stored, and was rejected; see the service's log.");
      }
      return;
    }
    channel.basicAck(tag, false);
    succeeded();
  }

  private static boolean passing(Throwable failure) {
    return Outages.isOutage(failure)
        || ExceptionUtils.indexOfType(failure, TimeoutException.class) >= 0;
  }

  private void succeeded() {
    note(statuses.succeeded(broker.cluster(), Broker.SOURCE, null));
  }

  private void failed(String sentence) {
    note(statuses.failed(broker.cluster(), Broker.SOURCE, sentence));
  }

  private void note(Mono<Void> status) {
    if (closed.getCount() > 0) {
      status.block();
    }
  }

  /** Gives the message in hand a moment to be stored. */
  @Override
  public void close() {
    closed.countDown();
    try {
      thread.join(CLOSING_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
