<?xml version="1.0" encoding="UTF-8"?>
<!-- Only for fetching SeaTunnel, which the build itself does not need. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.tidemark</groupId>
  <artifactId>seatunnel-peer</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <seatunnel.version>2.3.8</seatunnel.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.seatunnel</groupId>
      <artifactId>seatunnel-starter</artifactId>
      <version>${seatunnel.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.seatunnel</groupId>
      <artifactId>connector-jdbc</artifactId>
      <version>${seatunnel.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.seatunnel</groupId>
      <artifactId>seatunnel-transforms-v2</artifactId>
      <version>${seatunnel.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.seatunnel</groupId>
      <artifactId>seatunnel-hadoop3-3.1.4-uber</artifactId>
      <version>${seatunnel.version}</version>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
    </dependency>
    <dependency>
      <groupId>com.mysql</groupId>
      <artifactId>mysql-connector-j</artifactId>
      <version>8.4.0</version>
    </dependency>
  </dependencies>
</project>
