<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.oarlock</groupId>
    <artifactId>op-library</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../op-library/pom.xml</relativePath>
  </parent>

  <artifactId>dev.oarlock.program</artifactId>
  <description>Paddle's binary programs and weights: restore, edit, write, translate</description>

  <dependencies>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
      <version>${protobuf.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.github.ascopes</groupId>
        <artifactId>protobuf-maven-plugin</artifactId>
        <version>3.10.3</version>
        <configuration>
          <!-- Older than the runtime, so that the code also loads beside an application's older protobuf. -->
          <protocVersion>4.33.5</protocVersion>
          <sourceDirectories>
            <sourceDirectory>${project.basedir}/src/main/protobuf</sourceDirectory>
          </sourceDirectories>
          <ignoreProjectDependencies>true</ignoreProjectDependencies>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
