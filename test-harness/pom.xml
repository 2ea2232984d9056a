<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.egoshift</groupId>
    <artifactId>egoshift</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>egoshift-test-harness</artifactId>
  <description>End-to-end, fault and cluster tests, and benchmarks</description>

  <dependencies>
    <dependency>
      <groupId>io.egoshift</groupId>
      <artifactId>egoshift-cli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <egoshift.root>${maven.multiModuleProjectDirectory}</egoshift.root>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
