package org.jobverdict.service;

import java.time.Clock;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** The root of the Spring context, which finds the features in the packages below. */
@SpringBootApplication(proxyBeanMethods = false)
public class Service {
  Service() {}

  @Bean
  Clock clock() {
    return Clock.systemUTC();
  }
}
