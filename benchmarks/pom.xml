<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.jobverdict</groupId>
    <artifactId>jobverdict</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>jobverdict-benchmarks</artifactId>
  <description>Measures the product beside baselines; benchmarks/run starts it</description>

  <dependencies>
    <dependency>
      <groupId>org.jobverdict</groupId>
      <artifactId>jobverdict-sample-data</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
