package org.jobverdict.cli.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.cli.replicas.Site.soon;

import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;

/** Sends a replica SIGTERM, and checks that it finishes a request and hands back its tasks. */
final class Shutdown {
  static final int MOST_JOBS = 1000;

  private Shutdown() {}

  /** The upload ends only when no new connection is taken any more. Gives how many jobs it had. */
  static int duringUpload(Site site, Replica replica, int first) throws Exception {
    URI imports = replica.uri(Jobs.IMPORTS);
    int next = first;
    try (RawClient client = soon("a place").until(() -> admitted(imports), c -> c != null)) {
      client.send(Jobs.HEADER);
      replica.process().handle().destroy();
      do {
        client.send(Jobs.row(next++));
        Thread.sleep(50);
      } while (listens(imports) && next < first + MOST_JOBS);
      client.send("");
      assertThat(client.status()).as("the upload in flight").isEqualTo(200);
    }
    assertThat(replica.process().exitStatus()).isEqualTo(143);
    String held =
        """
        select task_name from scheduled_tasks where picked_by like 'jobverdict %1$d %%'
        union all select task_name from evaluation_slice where picked_by like 'jobverdict %1$d %%'
        """;
    assertThat(site.postgres.sql(held.formatted(replica.pid()))).as("tasks kept").isEmpty();
    return next - first;
  }

  private static RawClient admitted(URI imports) throws IOException {
    RawClient client = RawClient.upload(imports);
    if (client.status() == 100) {
      return client;
    }
    client.close();
    return null;
  }

  private static boolean listens(URI uri) throws IOException {
    try (Socket socket = new Socket(uri.getHost(), uri.getPort())) {
      return socket.isConnected();
    } catch (ConnectException e) {
      return false;
    }
  }
}
