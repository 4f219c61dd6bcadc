<!-- Add this to <build><plugins> in the root pom.xml. `mvn verify` then checks every module once,
     and `mvn exec:exec@naturalint -N` checks without building. naturalint must be on the PATH. -->
<plugin>
  <groupId>org.codehaus.mojo</groupId>
  <artifactId>exec-maven-plugin</artifactId>
  <version>3.1.0</version>
  <executions>
    <execution>
      <id>naturalint</id>
      <inherited>false</inherited>
      <phase>verify</phase>
      <goals>
        <goal>exec</goal>
      </goals>
      <configuration>
        <executable>naturalint</executable>
        <commandlineArgs>check --format concise .</commandlineArgs>
      </configuration>
    </execution>
  </executions>
</plugin>
