<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.egoshift</groupId>
    <artifactId>egoshift</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>egoshift-notify</artifactId>
  <description>Delivers alerts to a webhook or to Alertmanager</description>

  <dependencies>
    <dependency>
      <groupId>io.egoshift</groupId>
      <artifactId>egoshift-topics</artifactId>
    </dependency>
  </dependencies>
</project>
