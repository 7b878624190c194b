<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.jobverdict</groupId>
    <artifactId>jobverdict</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>jobverdict-sample-data</artifactId>
  <description>A seeded, invented cluster</description>
</project>
