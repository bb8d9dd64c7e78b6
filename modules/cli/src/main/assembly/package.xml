<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>package</id>
  <files>
    <file>
      <source>src/main/sh/tidemark</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>cluster-config/**</include>
        <include>deploy/**</include>
        <include>docs/**</include>
        <include>drivers/README.md</include>
        <include>examples/**</include>
      </includes>
      <excludes>
        <!-- A node's data folder holds its token and passwords. -->
        <exclude>**/.tidemark/**</exclude>
        <exclude>deploy/kubernetes/secrets.env</exclude>
        <exclude>deploy/kubernetes/tls/**</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/class-lists</directory>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
