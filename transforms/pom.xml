<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.philog</groupId>
    <artifactId>philog</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>philog-transforms</artifactId>
  <description>Rewrites, and the interface through which a policy chooses among them.</description>

  <dependencies>
    <dependency>
      <groupId>org.philog</groupId>
      <artifactId>philog-analysis</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.philog</groupId>
      <artifactId>philog-proof</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
