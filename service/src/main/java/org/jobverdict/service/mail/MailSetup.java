package org.jobverdict.service.mail;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** The settings. */
@Configuration(proxyBeanMethods = false)
class MailSetup {
  @Bean
  MailSettings mailSettings(Environment configuration) {
    return MailSettings.of(configuration);
  }
}
