<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.egoshift</groupId>
    <artifactId>egoshift</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>egoshift-solver</artifactId>
  <description>The exact Jaccard median, on a MILP solver that the job does not carry</description>

  <properties>
    <ortools.version>9.15.6755</ortools.version>
    <ortools.platform>linux-x86-64</ortools.platform>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.egoshift</groupId>
      <artifactId>egoshift-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.ortools</groupId>
      <artifactId>ortools-java</artifactId>
      <version>${ortools.version}</version>
      <!-- It would bring the native libraries of five platforms, at over 20 MB each. -->
      <exclusions>
        <exclusion>
          <groupId>com.google.ortools</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.google.ortools</groupId>
      <artifactId>ortools-${ortools.platform}</artifactId>
      <version>${ortools.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>linux-aarch64</id>
      <activation><os><name>linux</name><arch>aarch64</arch></os></activation>
      <properties><ortools.platform>linux-aarch64</ortools.platform></properties>
    </profile>
    <profile>
      <id>darwin-x86-64</id>
      <activation><os><family>mac</family><arch>x86_64</arch></os></activation>
      <properties><ortools.platform>darwin-x86-64</ortools.platform></properties>
    </profile>
    <profile>
      <id>darwin-aarch64</id>
      <activation><os><family>mac</family><arch>aarch64</arch></os></activation>
      <properties><ortools.platform>darwin-aarch64</ortools.platform></properties>
    </profile>
    <profile>
      <id>win32-x86-64</id>
      <activation><os><family>windows</family></os></activation>
      <properties><ortools.platform>win32-x86-64</ortools.platform></properties>
    </profile>
  </profiles>
</project>
