package org.jobverdict.service.hooks;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceCheck;
import org.springframework.core.env.Environment;

/** Logs in to each RabbitMQ and looks at the queue, taking no message. */
public final class BrokerCheck implements SourceCheck {
  /** For the ServiceLoader. */
  public BrokerCheck() {}

  @Override
  public List<Finding> run(Environment configuration) {
    return Broker.all(configuration).stream().map(BrokerCheck::check).toList();
  }

  private static Finding check(Broker broker) {
    try (Connection connection = broker.connect()) {
      AMQP.Queue.DeclareOk queue = broker.find(connection);
      String state =
          queue == null
              ? "does not exist yet; the service creates it when it starts."
              : "has waiting messages: %d, consumers: %d."
                  .formatted(queue.getMessageCount(), queue.getConsumerCount());
      return Finding.fine(
          broker.cluster(),
          Broker.SOURCE,
          "The login works. The queue " + broker.queue() + " " + state);
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      return broker.fault(e);
    }
  }
}
