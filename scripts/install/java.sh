# For the tests of imported Java exercises, which run Maven offline.

# Fills a Maven repository, and writes settings that take everything from it.
maven_cache_fill() {
  say "caching the jars that imported tasks install"
  local dir=$TOOLS/maven plugin=$1 junit=$2
  rm -rf "$dir"
  mkdir -p "$dir/.m2"
  cat >"$dir/pom.xml" <<END
<project>
  <modelVersion>4.0.0</modelVersion><groupId>bench</groupId><artifactId>cache</artifactId><version>0</version>
  <dependencyManagement><dependencies><dependency>
    <groupId>org.junit</groupId><artifactId>junit-bom</artifactId><version>$junit</version>
    <type>pom</type><scope>import</scope>
  </dependency></dependencies></dependencyManagement>
  <dependencies>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId></dependency>
    <dependency><groupId>org.junit.platform</groupId><artifactId>junit-platform-console</artifactId></dependency>
  </dependencies>
</project>
END
  mvn --batch-mode --quiet --file "$dir/pom.xml" -Dmaven.repo.local="$dir/repository" \
    "org.apache.maven.plugins:maven-dependency-plugin:$plugin:copy-dependencies" >&2
  cat >"$dir/.m2/settings.xml" <<'END'
<settings><mirrors><mirror>
  <id>cache</id><mirrorOf>*</mirrorOf><url>file://${user.home}/repository</url>
</mirror></mirrors></settings>
END
}

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ] && [ -n "${EVERY_CASE:-}" ]; then
  program javac default-jdk-headless
  program mvn maven
  if has mvn; then once "$TOOLS/stamps/maven" '3.8.1 5.10.0' maven_cache_fill 3.8.1 5.10.0; fi
fi
