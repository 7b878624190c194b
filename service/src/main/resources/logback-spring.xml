<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="org.jobverdict.service.serve.QuietLog"/>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ssXXX} %-5level %logger{0}: %replace(%msg){'\p{Cc}', ' '}%n</pattern>
    </encoder>
  </appender>
  <root level="warn">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
