# The server that the Neo4j history sink is tested on. It is under the GPL: for tests only, never shipped.

neo4j_install() {
  say "installing Neo4j $1 from Maven Central"
  rm -rf "${TOOLS:?}/neo4j"
  mkdir -p "$TOOLS/neo4j"
  cat >"$TOOLS/neo4j/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>bench</groupId>
  <artifactId>neo4j-test-server</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>$1</version>
    </dependency>
  </dependencies>
</project>
POM
  mvn --batch-mode --quiet --file "$TOOLS/neo4j/pom.xml" \
    org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies \
    -DincludeScope=runtime -DoutputDirectory=lib >&2
}

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  program java openjdk-17-jre-headless
  program mvn maven
  if has java && has mvn; then
    once "$TOOLS/stamps/neo4j" 5.26.30 neo4j_install 5.26.30
  else
    say "Neo4j is not installed, and the tests of its history sink will fail: it needs Java 17 or 21, and Maven"
  fi
fi
