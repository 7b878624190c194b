package org.jobverdict.service.database;

import com.zaxxer.hikari.HikariDataSource;
import io.r2dbc.pool.ConnectionPool;
import io.r2dbc.pool.ConnectionPoolConfiguration;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ValidationDepth;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.r2dbc.connection.R2dbcTransactionManager;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Mono;

/** The pools: R2DBC for requests, and a little JDBC for db-scheduler. */
@Configuration(proxyBeanMethods = false)
class Connections {
  /** Waiting for a connection may take long under load; DatabaseWatch ends it in an outage. */
  @Bean(destroyMethod = "dispose")
  ConnectionPool connectionFactory(Database database, DatabaseSettings settings) {
    return new ConnectionPool(
        ConnectionPoolConfiguration.builder(database.address().r2dbc())
            .initialSize(0)
            .maxSize(settings.databaseConnections())
            .maxIdleTime(Duration.ofMinutes(5))
            // After a restart of the server, every idle connection is dead.
            .acquireRetry(settings.databaseConnections())
            // Costs nothing unless a transaction is open, and no borrower may inherit one.
            .postAllocate(Connection::rollbackTransaction)
            .preRelease(Connections::endTransaction)
            .build());
  }

  /**
   * Work that is cancelled while its BEGIN is under way leaves the transaction open, and the next
   * borrower's writes would never be committed. The driver knows of it only after a round trip.
   */
  private static Mono<Void> endTransaction(Connection connection) {
    return Mono.from(connection.validate(ValidationDepth.REMOTE))
        .then(Mono.defer(() -> Mono.from(connection.rollbackTransaction())));
  }

  @Bean
  Instance instance(Database database) {
    return database.instance();
  }

  @Bean
  DatabaseClient databaseClient(ConnectionPool pool) {
    return DatabaseClient.create(pool);
  }

  @Bean
  TransactionalOperator transactionalOperator(ConnectionPool pool) {
    return new OrderlyTransactions(TransactionalOperator.create(new R2dbcTransactionManager(pool)));
  }

  @Bean
  HikariDataSource schedulerConnections(Database database) {
    HikariDataSource pool = new HikariDataSource();
    pool.setPoolName("scheduler");
    pool.setDataSource(database.address().jdbc(10));
    pool.setMaximumPoolSize(3);
    pool.setConnectionTimeout(2000);
    pool.setValidationTimeout(1000);
    pool.setInitializationFailTimeout(-1);
    return pool;
  }
}
